"""Gives everything on a page the widest name that it could have, and looks at what breaks."""

from pbbl.core.limits import NAME_LENGTH

WIDEST_NAME = "W" * NAME_LENGTH

_LENGTHEN = """([names, widest]) => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode;
        text.data = names.reduce((data, name) => data.replaceAll(name, widest), text.data);
    }
}"""

# Text may be cut short or scrolled inside a box that is made for that, but must not leave its own.
_SPILLS = """() => {
    for (const each of document.querySelectorAll("main details")) each.open = true;
    const spills = (element) => element.checkVisibility() && element.clientWidth > 1
        && getComputedStyle(element).overflowX === "visible"
        && element.scrollWidth > element.clientWidth + 16;
    const found = [...document.querySelectorAll("body, body *:not(svg, svg *)")].filter(spills);
    const innermost = found.filter((outer) => !found.some((e) => e !== outer && outer.contains(e)));
    return innermost.map((element) => element.outerHTML.replace(/\\s+/g, " ").slice(0, 160));
}"""

_BROKEN_WORDS = """(longest) => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    const broken = new Set();
    while (texts.nextNode()) {
        const text = texts.currentNode;
        const holder = text.parentElement;
        if (!holder.checkVisibility() || holder.closest("svg, code, .unseen")) continue;
        for (const word of text.data.matchAll(/[\\p{L}\\d]+/gu)) {
            if (word[0].length > longest) continue;
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const lines = new Set([...range.getClientRects()].map((box) => box.top));
            if (lines.size > 1) broken.add(word[0]);
        }
    }
    return [...broken];
}"""
_A_SHORT_WORD = 12


def layout_faults(page):
    """It opens every folded part of the page."""
    for markup in page.evaluate(_SPILLS)[:3]:
        yield f"spills out of {markup}"
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        yield "scrolls sideways"
    if words := page.evaluate(_BROKEN_WORDS, _A_SHORT_WORD):
        yield f"breaks the words {', '.join(words[:6])}"


def lengthen(page, names):
    page.evaluate(_LENGTHEN, [sorted(names, key=len, reverse=True), WIDEST_NAME])
