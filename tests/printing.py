"""Printing a page in the browser, and checking that all of it stays in its box."""

import pytest

from tests.browser import printed

MM = 96 / 25.4
POINTS = {"letter": (612, 792), "a4": (595, 842)}

# Text is measured by the boxes of its lines, so it counts even where its element hides it.
SPILLS = """(boxes) => {
  const spills = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const check = (inner, outer, slack, what) => {
    if (inner.width && (inner.left < outer.left - 1 || inner.right > outer.right + 1
        || inner.top < outer.top - slack || inner.bottom > outer.bottom + slack)) spills.push(what);
  };
  while (walker.nextNode()) {
    const text = walker.currentNode, range = document.createRange();
    if (!text.data.trim()) continue;
    range.selectNodeContents(text);
    const slack = parseFloat(getComputedStyle(text.parentElement).fontSize) / 4;
    for (let box = text.parentElement.closest(boxes); box; box = box.parentElement.closest(boxes))
      check(range.getBoundingClientRect(), box.getBoundingClientRect(), slack, text.data);
  }
  for (const table of document.querySelectorAll("table"))
    check(table.getBoundingClientRect(), table.closest(boxes).getBoundingClientRect(), 1, "table");
  return spills;
}"""


def print_out(page, markup, paper, boxes):
    """The words on each printed page, having checked the paper, the boxes and for blank pages."""
    page.set_content(markup)
    assert page.evaluate(SPILLS, boxes) == []
    sheets = printed(page)
    assert tuple(map(float, sheets[0].mediabox[2:])) == pytest.approx(POINTS[paper], abs=1.5)
    texts = ["".join(sheet.extract_text().split()) for sheet in sheets]
    assert all(
        len(text.replace(f"Page{n}of{len(texts)}", "")) > 8 for n, text in enumerate(texts, 1)
    )
    return texts
