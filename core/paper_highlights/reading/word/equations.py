"""Word's own equations (OMML) as one line of Unicode."""

from paper_highlights.reading import notation
from paper_highlights.reading.safe_xml import Element, attribute, child, children, tag_of


def equation_text(element: Element | None) -> str:
    if element is None or (tag := tag_of(element)) in ("del", "moveFrom") or tag.endswith("Pr"):
        return ""

    def part(name: str) -> str:
        return equation_text(child(element, name))

    def setting(name: str, default: str) -> str:
        value = attribute(child(element, f"{tag}Pr", name), "val")
        return default if value is None else value

    match tag:
        case "t":
            return element.text or ""
        case "sSup" | "sSub" | "sSubSup":
            return part("e") + _scripts(part("sub"), part("sup"))
        case "sPre":
            return _scripts(part("sub"), part("sup")) + part("e")
        case "nary":
            return f"{setting('chr', '∫')}{_scripts(part('sub'), part('sup'))} {part('e')}"
        case "f":
            return notation.fraction(part("num"), part("den"))
        case "rad":
            return notation.root(part("e"), part("deg"))
        case "acc":
            return notation.accented(part("e"), setting("chr", "^"))
        case "bar":
            return notation.accented(part("e"), "¯")
        case "func":
            return f"{part('fName')} {part('e')}".replace(" (", "(")
        case "d":
            terms = setting("sepChr", "|").join(map(equation_text, children(element, "e")))
            return f"{setting('begChr', '(')}{terms}{setting('endChr', ')')}"
    return "".join([equation_text(inner) for inner in element])


def _scripts(below: str, above: str) -> str:
    return notation.subscript(below, in_formula=True) + notation.superscript(above)
