"""The functional API."""

import asyncio
from dataclasses import dataclass

from langchain_core.messages import HumanMessage
from langgraph.cache.memory import InMemoryCache
from langgraph.func import entrypoint, task
from langgraph.graph import add_messages
from langgraph.runtime import Runtime
from langgraph.types import CachePolicy, RetryPolicy, interrupt
from pydantic import BaseModel

from tests.agents import kit
from tests.agents.patterns import Case, pattern
from tests.agents.patterns.graphs import Log
from tests.support import outside


@task
def square(number):
    outside.record("tool", f"square {number}")
    return number**2


@task
def confirm(what):
    return interrupt(f"Allow {what}?")


class Essay(BaseModel):
    text: str


@pattern
def entrypoint_with_parallel_tasks():
    @entrypoint()
    def squares(numbers):
        return [each.result() for each in [square(n) for n in numbers]]

    return Case(squares, [1, 2, 3])


@pattern
def entrypoint_that_asks():
    @task
    def write(topic):
        outside.record("tool", "write")
        return Essay(text=f"On {topic}")

    @entrypoint()
    def essay(topic: str):
        written = write(topic).result()
        return {"essay": written, "approved": interrupt(written), "and": confirm("it").result()}

    return Case(essay, "cats", [True, "yes"])


@pattern
def async_entrypoint():
    @task
    async def double(number):
        return number * 2

    @entrypoint()
    async def doubles(given):
        return [*await asyncio.gather(double(1), double(2)), interrupt("More?")]

    return Case(doubles, {}, ["no"], is_async=True)


@pattern
def entrypoint_with_memory():
    @entrypoint()
    def total(number, *, previous=None):
        return entrypoint.final(value=previous or 0, save=(previous or 0) + number)

    return Case(total, 3, turns=[4, 5])


@pattern
def entrypoint_with_context_and_retries():
    @dataclass
    class Desk:
        region: str

    attempts = []

    @task(retry_policy=RetryPolicy(initial_interval=0, jitter=False))
    def flaky():
        attempts.append(1)
        if len(attempts) < 2:
            raise ConnectionError
        return "through"

    @entrypoint(context_schema=Desk)
    def work(given, runtime: Runtime[Desk]):
        return [runtime.context.region, flaky().result()]

    return Case(work, {}, context=Desk("EU"))


@pattern
def cached_task():
    @task(cache_policy=CachePolicy())
    def costly(number):
        outside.record("tool", "costly")
        return number

    @entrypoint(cache=InMemoryCache())
    def work(number):
        return costly(number).result()

    return Case(work, 1, turns=[1], varies_by_lease=True)


@pattern
def agent_of_tasks():
    model = kit.script([kit.SCREEN], [kit.SCREEN], kit.heard)
    think = task(name="think")(lambda messages: model.invoke(messages))
    act = task(name="act")(lambda call: kit.screen.invoke(call))

    @entrypoint()
    def loop(text):
        messages = [HumanMessage(text)]
        while (reply := think(messages).result()).tool_calls:
            interrupt(len(messages))
            messages = add_messages(messages, [reply, *(act(c).result() for c in reply.tool_calls)])
        return reply.text

    return Case(loop, "Go.", ["yes", "yes"])


@pattern
def entrypoint_that_calls_a_graph_and_another():
    graph = kit.line(Log, ("ask", lambda state: {"value": interrupt("What?")})).compile()

    @entrypoint()
    def inner(number):
        return [square(number).result(), interrupt("And?")]

    @entrypoint()
    def outer(number):
        return [graph.invoke({})["value"], inner.invoke(number)]

    return Case(outer, 4, ["this", "that"])


@pattern
def entrypoint_inside_a_node():
    @entrypoint()
    def check(number):
        return [square(number).result(), interrupt("Right?"), confirm("more").result()]

    return Case(kit.line(Log, ("call", lambda state: {"value": check.invoke(3)})), {}, ["a", "b"])


@pattern
def tasks_inside_a_node():
    def work(state):
        return {"log": [square(2).result(), confirm(1).result(), confirm(2).result()]}

    return Case(kit.line(Log, work), {}, ["a", "b"])
