from benchmarks.kills import run


def test_every_acknowledged_action_outlives_its_killed_writer(settings):
    found = run(settings, kills=6, writers=3, seed=7)
    assert found.acknowledged >= 6
    assert (found.lost, found.half_done, found.crashes) == (0, 0, 0)
