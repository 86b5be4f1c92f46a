"""`tensorc-compile --report`. The tests that open the page run where chromium is on PATH."""

import json
import re
import shutil

import pytest

from tensorc.cli.compile import main
from tensorc.report.diffs import edits_between

MARKUP = "</script><img src=x onerror=alert(1)><!-- $script &amp;"
PROGRAM = f"""
func.func @"<b>layer</b>"(%x: tensor<64x64xf32>, %w: tensor<64x64xf32>) -> tensor<64x64xf32> attributes {{note = "{MARKUP}"}} {{
  %zero = arith.constant dense<0.0> : tensor<64x64xf32>
  %first = linalg.matmul ins(%x, %w : tensor<64x64xf32>, tensor<64x64xf32>) outs(%zero : tensor<64x64xf32>) -> tensor<64x64xf32> // {MARKUP}
  %second = linalg.matmul ins(%w, %first : tensor<64x64xf32>, tensor<64x64xf32>) outs(%zero : tensor<64x64xf32>) -> tensor<64x64xf32>
  %third = linalg.matmul ins(%second, %second : tensor<64x64xf32>, tensor<64x64xf32>) outs(%zero : tensor<64x64xf32>) -> tensor<64x64xf32>
  %sum = arith.addf %third, %x : tensor<64x64xf32>
  return %sum : tensor<64x64xf32>
}}
"""  # noqa: E501
# These keep the browser from calling home.
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def write_report(folder, text, *flags, status=0):
    source, report = folder / "<i>model.mlir", folder / "report.html"
    source.write_text(text)
    assert main([str(source), "--target=x86-64-v3", f"--report={report}", *flags]) == status
    return report


def facts_of(report):
    return json.loads(re.search(r'id="facts">(.*)</script>', report.read_text())[1])


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    return write_report(tmp_path_factory.mktemp("report"), PROGRAM)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser, report):
    page, troubles = browser.new_page(), []
    for event in ("pageerror", "console", "dialog"):
        page.on(event, lambda trouble: troubles.append(trouble))
    page.on("request", lambda request: request.url.startswith(report.as_uri()) or troubles.append(request.url))
    page.goto(report.as_uri())
    yield page
    page.close()
    assert not troubles


def test_each_diff_leads_from_one_passs_ir_to_the_next(report):
    facts = facts_of(report)

    def shapes(version):
        lines = [] if version is None else facts["versions"][version]
        return [re.sub(r"%[\w$.-]+", "%", facts["lines"][line].strip()) for line in lines]

    changes = [change for step in facts["passes"] for change in step["changes"]]
    assert len(changes) > 20
    for _, old, new, edits in changes:
        lines = shapes(old)
        for old_start, old_end, new_start, new_end in reversed(edits):
            lines[old_start:old_end] = shapes(new)[new_start:new_end]
        assert lines == shapes(new)


def test_new_numbers_are_no_change_but_other_operands_are():
    old = ["%0 = dead", "%1 = a", "%2 = b", "%3 = sub %1, %2"]
    assert edits_between(old, ["%0 = a", "%1 = b", "%2 = sub %0, %1"]) == [(0, 1, 0, 0)]
    assert edits_between(old, [*old[:3], "%3 = sub %2, %1"]) == [(3, 4, 3, 4)]


def test_the_graph_follows_the_data(report):
    ((_, nodes),) = facts_of(report)["graphs"]
    assert [sources for *_, sources in nodes[:3]] == [[], [], [0, 1]]
    assert 0 in nodes[-2][-1]
    assert nodes[-1] == ["results", None, "tensor<64x64xf32>", [len(nodes) - 2]]


def test_a_failed_compilation_still_gives_a_report(tmp_path, capsys):
    text = "func.func @f(%v: vector<65536xf32>) -> vector<65536xf32> { return %v : vector<65536xf32> }"
    facts = facts_of(write_report(tmp_path, text, status=1))
    assert facts["failure"] in capsys.readouterr().err
    assert [step["failed"] for step in facts["passes"][-2:]] == [False, True]


def test_the_report_goes_with_other_output_and_never_over_the_input(tmp_path, capsys):
    report = write_report(tmp_path, PROGRAM, "--compile-to=dispatch")
    assert "flow.dispatch" in capsys.readouterr().out
    assert not any(function["assembly"] for function in facts_of(report)["functions"])
    assert main([str(report), f"--report={report}"]) == 2


@pytest.mark.long
def test_a_dispatch_shows_its_tiles_reasons_and_assembly(page):
    page.locator("#side svg a").first.click()
    page.wait_for_url("**#dispatches/*")
    assert page.locator("h2").inner_text() == "@<b>layer</b>_dispatch_0"
    assert "vector_common_parallel" in page.locator("table").inner_text()
    assert "vfmadd" in page.locator("pre.listing").inner_text()
    page.locator("li", has_text="vectorized").first.get_by_role("link").click()
    page.get_by_role("heading", name="vectorize").wait_for()
    assert page.locator(".row.removed", has_text="linalg.generic").count()
    assert page.locator(".row.added", has_text="vector.").count()
    page.go_back()
    page.get_by_role("heading", name="Assembly").wait_for()


@pytest.mark.long
def test_text_from_the_input_stays_text_in_every_view(page):
    assert page.locator("h1").inner_text().endswith("<i>model.mlir")
    views = page.evaluate(
        """() => [...VIEWS].flatMap(([name, view]) => [...Array(view.count || 1).keys()].map((index) => {
            history.replaceState(null, "", `#${name}/${index}`);
            route();
            return [document.querySelectorAll("img, b, i").length, main.textContent];
        }))"""
    )
    assert not any(injected for injected, _ in views)
    assert sum(MARKUP in text for _, text in views) > 3


@pytest.mark.long
def test_reasons_can_be_searched(page):
    page.get_by_role("link", name="Reasons").click()
    page.get_by_label("Search").fill("vectorized")
    page.get_by_label("Pass").select_option("vectorize")
    assert page.locator("li.made").count() == page.locator("li").count() > 0
    page.get_by_label("only refusals").check()
    assert not page.locator("li").count()
