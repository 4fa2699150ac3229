"""Where models come from and where they run: the registry, the hub, the device."""
