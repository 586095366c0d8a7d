"""Axe's findings on the page that is open."""

from axe_playwright_python.sync_playwright import Axe

# Picked out in the browser, since Axe's whole answer is slow to hand over.
_SERIOUS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations
        .filter((each) => ["serious", "critical"].includes(each.impact))
        .map((each) => `fails ${each.id} at ${each.nodes[0].html.slice(0, 120)}`);
}"""


def serious_findings(page):
    page.evaluate(Axe().axe_script)
    return page.evaluate(_SERIOUS)
