"""A chat model in the place of a generator's or a critic's function."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, Field

from paraph.errors import InvalidInput, InvalidWorkflow
from paraph.models import Answer, NoAnswer, consult
from paraph.models.model import ModelLike, current_settings, require_model
from paraph.models.tools import Toolbox
from paraph.state.drafts import Draft, Objection

CRITIC_PROMPT = """\
You check someone else's draft before a person signs it. You have the draft and the material \
that it must rest on. Try to prove it wrong. Look for:
- errors: a claim, figure, date or name that the material contradicts or does not support;
- missed exceptions: a condition, carve-out or special case that would change the conclusion;
- broken constraints: a rule, limit or requirement that the draft does not keep.
Make one objection for each fault. Say what is wrong and what in the material shows it, so that \
the author can mend it. Do not object to style, do not rewrite the draft, and do not invent a \
fault: if you find none, give an empty list."""


class Point(BaseModel):
    message: str = Field(min_length=1, description="What is wrong, and what shows it.")
    about: str | None = Field(None, description="The draft's field, or null for all of it.")


class Critique(BaseModel):
    objections: list[Point]


@dataclass(frozen=True)
class Prompted:
    role: Literal["generator", "critic"]
    model: Any
    """None stands for the model that the settings name."""
    prompt: str
    tools: Sequence[Any]

    def __post_init__(self) -> None:
        Toolbox(self.tools)
        try:
            if self.model is not None:
                require_model(self.model)
        except InvalidInput as error:
            raise InvalidWorkflow(f"{self.role}() takes a function or a model. {error}") from None

    async def draft(
        self,
        field: str,
        kind: Any,
        handed: dict[str, Any],
        last: Draft[Any],
        check: Callable[[Any], str | None],
    ) -> Answer[Any] | NoAnswer:
        data, task = dict(handed), f"Draft the {field}."
        if last.value is not None:
            data["your last draft"] = last.value
        if last.objections:
            data["objections to it"] = last.objections
            task = f"Draft the {field} again. Mend what the objections rightly point out."
        return await consult(
            self._model(),
            kind,
            system=self.prompt,
            task=task,
            data=data,
            tools=self.tools,
            check=check,
            by=self.role,
            about=field,
        )

    async def challenge(
        self, field: str, handed: dict[str, Any], value: Any
    ) -> list[Objection] | NoAnswer:
        answer = await consult(
            self._model(),
            Critique,
            system=f"{CRITIC_PROMPT}\n\n{self.prompt}".strip(),
            task="Give your objections to the draft.",
            data={name: each for name, each in handed.items() if name != field}
            | {"the draft": value},
            tools=self.tools,
            by=self.role,
            about=field,
        )
        if isinstance(answer, NoAnswer):
            return answer
        return [Objection(**dict(point)) for point in answer.value.objections]

    def _model(self) -> ModelLike:
        settings = current_settings()
        model: ModelLike | None = self.model or getattr(settings, self.role) or settings.generator
        if model is None:
            raise InvalidInput(f"No model is named. Set models.{self.role} to provider:model.")
        return model
