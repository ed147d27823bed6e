import json
from datetime import UTC, datetime, timedelta
from itertools import combinations, pairwise

import pytest
import typer
from hypothesis import given, settings
from hypothesis import strategies as st
from langgraph.graph import END
from lxml import etree
from typer.testing import CliRunner

from examples.loan import workflow as loan
from paraph import NotFound, Workflow
from paraph.cli.graph import graph as graph_command
from paraph.nodes import approval, ask, effect, sleep, undo, wait_for
from paraph.workflows.drawing import as_mermaid, as_svg, as_text, diagram
from paraph.workflows.drawing.layout import lay_out
from tests.support.graphs import filing, flow, graph, send


def idle(state):
    return None


def nested():
    def desk(role):
        sign = approval(show="report", approve="send", role=role)
        return graph("START sign", sign=sign, send=effect(send, after="sign")).compile()

    builder = graph(
        *("START fetch", "plan legal", "plan privacy"),
        ("fetch", idle, {"more": "fetch", "enough": "plan", "nothing": END}),
        fetch=idle,
        plan=idle,
        legal=desk("counsel"),
        privacy=desk("privacy"),
        archive=effect(send, after=None),
    )
    builder.add_edge(["legal", "privacy"], "archive")
    return Workflow("nested", builder)


def routes(workflow):
    return {(edge.source, edge.target): edge.caption for edge in diagram(workflow).edges}


def test_waits_and_undos_are_drawn_with_the_routes_of_their_deadlines():
    day = timedelta(days=1)
    workflow = flow(
        *("START open", "open cool_off"),
        open=effect(send, after=None, undo=send),
        cool_off=sleep(timedelta(hours=36), then="wait"),
        wait=wait_for("scan", then="sign", timeout=10 * day, on_timeout="why", role="legal"),
        why=ask("Why?", into="report", then="wait", due=day, on_due="back"),
        sign=approval(show="report", approve="year", reject="back", due=day, on_due="back"),
        year=sleep(until=datetime(2040, 1, 2, tzinfo=UTC), then="vary"),
        vary=sleep(lambda state: day, then="ever"),
        ever=wait_for("<go>", then=END),
        back=undo(only="open", then=END),
    )
    drawn = diagram(workflow)
    assert {node.name: node.caption for node in drawn.nodes if node.kind != "gate"} == {
        "__start__": "",
        "open": "effect, no approval, has an undo",
        "cool_off": "sleep, 36 hours",
        "wait": "wait_for, scan, 10 days, from legal",
        "year": "sleep, until 2040-01-02 00:00 UTC",
        "vary": "sleep",
        "ever": "wait_for, <go>",
        "back": "undo, only open",
        END: "",
    }
    assert {
        ("wait", "sign"): "signal",
        ("wait", "why"): "timed out",
        ("why", "back"): "expired",
        ("sign", "back"): "reject, expired",
    }.items() <= routes(workflow).items()
    certain = {edge.source for edge in drawn.edges if not edge.conditional}
    assert certain == {"__start__", "open", "cool_off", "year", "vary", "ever", "back"}
    assert "-> why [timed out]" in as_text(drawn) and '|"timed out"|' in as_mermaid(drawn)
    assert "wait_for, <go>" in "".join(etree.fromstring(as_svg(drawn)).itertext())


def test_nodes_have_their_kinds_and_edges_their_decisions():
    kinds = " ".join(node.kind for node in diagram(loan).nodes)
    assert kinds == "start gate generator validation critic gate transaction effect end"
    assert routes(loan) == {
        ("__start__", "income"): "",
        ("income", "draft"): "answer",
        ("draft", "limits"): "",
        ("limits", "check"): "passed",
        ("limits", "draft"): "failed",
        ("check", "sign_off"): "done",
        ("check", "draft"): "revise",
        ("sign_off", "book"): "approve",
        ("sign_off", END): "reject",
        ("sign_off", "draft"): "revise",
        ("book", "pay"): "",
        ("pay", END): "",
    }


def test_subgraphs_routers_and_joins_are_drawn():
    expected = {
        ("legal/sign", "legal/send"): "approve",
        ("legal/sign", "legal/__end__"): "reject",
        ("fetch", "fetch"): "more",
        ("privacy", "archive"): "join",
    }
    assert expected.items() <= routes(nested()).items()
    assert "legal (subgraph)\n  | start\n  |   -> sign\n  | sign (gate, for counsel)\n" in as_text(
        diagram(nested())
    )


def test_a_router_that_declares_nothing_is_marked_as_a_guess():
    assert routes(flow("START a", ("a", idle), a=idle, b=idle))["a", "b"] == "?"


def test_two_decisions_with_one_route_share_an_edge():
    assert as_mermaid(diagram(filing(reject="send"))).splitlines()[2:] == [
        '  n1{{"sign<br>gate"}}',
        '  n2[["send<br>effect"]]',
        '  n3(["end"])',
        "  n0 --> n1",
        '  n1 -.->|"approve, reject"| n2',
        "  n2 --> n3",
    ]


def test_the_svg_marks_the_path_taken_and_needs_no_style_or_script():
    svg = etree.fromstring(as_svg(diagram(nested()), {"fetch", "legal/sign"}))
    visited = set(svg.xpath("//*[contains(@class, 'visited')]/@data-path"))
    assert visited == {"__start__", "fetch", "legal", "legal/__start__", "legal/sign"}
    assert "privacy/sign" in svg.xpath("//*[@opacity]/@data-path")
    tags = {etree.QName(element).localname for element in svg.iter()}
    assert tags == {"svg", "title", "g", "rect", "text", "path", "polygon"}
    assert svg.xpath("//@style | //@id") == []
    assert "opacity" not in as_svg(diagram(nested()))


def test_names_stay_text():
    name = '"]<b>&\x1b[2J'
    drawn = diagram(flow(f"START {name}", **{name: idle}))
    assert '"]<b>&\\x1b[2J' in etree.fromstring(as_svg(drawn)).xpath("//text()")
    assert "\x1b" not in as_text(drawn)
    assert '  n1["#34;#93;#60;b#62;#38;#92;x1b#91;2J"]' in as_mermaid(drawn).splitlines()


@settings(max_examples=60)
@given(st.lists(st.tuples(st.sampled_from("abcdefg"), st.sampled_from("abcdefg")), max_size=16))
def test_no_box_overlaps_another_and_no_arrow_crosses_a_box(pairs):
    sizes = {name: (60 + 30 * (n % 3), 30 + 40 * (n % 2)) for n, name in enumerate("abcdefg")}
    layout = lay_out(sizes, {pair: (40, 16) for pair in pairs if pair[0] != pair[1]}, None)
    boxes = {name: (b.x, b.y, b.width, b.height) for name, b in layout.boxes.items()}

    def overlap(one, other):
        return all(abs(one[i] - other[i]) < (one[i + 2] + other[i + 2]) / 2 - 0.01 for i in (0, 1))

    labels = [(*centre, 40, 16) for centre in layout.labels.values()]
    assert not any(overlap(*two) for two in combinations([*boxes.values(), *labels], 2))
    for arrow, path in layout.paths.items():
        for name, end in zip(arrow, (path[0], path[-1]), strict=True):
            assert overlap((*end, 1, 1), boxes[name])
        for (x1, y1), (x2, y2) in pairwise(path):
            span = ((x1 + x2) / 2, (y1 + y2) / 2, abs(x2 - x1), abs(y2 - y1))
            assert not any(overlap(span, box) for box in boxes.values())


def paraph_graph(*args):
    app = typer.Typer()
    app.command()(graph_command)
    return CliRunner().invoke(app, args, catch_exceptions=False).stdout


def test_the_command_draws_in_each_format_with_no_database(home, monkeypatch):
    assert "  -> release [approve, reject]\n" in paraph_graph("review")
    assert paraph_graph("examples.loan:workflow", "--format", "svg") == as_svg(diagram(loan)) + "\n"
    monkeypatch.setenv("PARAPH_WORKFLOWS", "examples.loan:workflow")
    assert paraph_graph("loan", "--format", "mermaid").startswith("flowchart TD\n")
    assert json.loads(paraph_graph("loan", "--json"))["nodes"][5]["notes"] == [
        "for credit",
        "2 approvals",
    ]
    with pytest.raises(NotFound, match="no version 2"):
        paraph_graph("loan", "--version", "2")
    with pytest.raises(NotFound, match="no workflow named"):
        paraph_graph("lone")
    assert not home.exists()
