"""A scripted server on loopback that speaks OpenAI's, Anthropic's and Ollama's protocols.

    with ScriptedServer(Fail(429, retry_after="1"), Say({"verdict": "ok"})) as server:
        model = Model.of("openai:m", server.settings())

Replies are given in order, and the last from then on. One may be a function of the request's body.
Like a provider, it refuses a request whose roles or tool results are out of order, or that
does not bring back a model's signed reasoning as the provider requires.
"""

import hashlib
import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from paraph.settings import Models

PROVIDERS = ["openai", "anthropic", "ollama"]
TOKENS_IN, TOKENS_OUT = 100, 20


@dataclass
class Say:
    content: object = ""
    """Text, or anything else to send as JSON."""
    calls: list = field(default_factory=list)
    """Pairs of a tool's name and its arguments."""
    ending: str = "complete"
    delay: float = 0
    call_id: str | None = None
    thinks: bool = False
    """Whether signed reasoning comes with it, in the provider's own form."""
    usage: dict = field(default_factory=dict)
    """More fields of the provider's count of tokens."""

    @property
    def text(self):
        return self.content if isinstance(self.content, str) else json.dumps(self.content)


@dataclass
class Fail:
    status: int
    retry_after: str | None = None
    body: str = json.dumps({"error": {"type": "error", "message": "scripted failure"}})
    delay: float = 0


def refusal(message, status=400, **fields):
    return Fail(status, body=json.dumps({"error": {"message": message, **fields}}))


class ScriptedServer:
    def __init__(self, *replies):
        self.script(*replies)
        self.requests, self.times, self.paths, self.headers = [], [], [], []
        self._signed_calls = set()
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.scripted = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def script(self, *replies):
        self._replies = list(replies)

    @property
    def urls(self):
        return {"openai_url": f"{self.url}/v1", "anthropic_url": self.url, "ollama_url": self.url}

    @property
    def environment(self):
        """Points every provider here, for runs and subprocesses."""
        values = self.urls | {"retry_seconds": "0.01"}
        keys = {"OPENAI_API_KEY": "sk-test-secret", "ANTHROPIC_API_KEY": "sk-test-secret"}
        return keys | {f"PARAPH_MODELS_{name.upper()}": value for name, value in values.items()}

    def settings(self, **more):
        return Models(**self.urls | {"retry_seconds": 0.01} | more)

    def answer(self, url, headers, body):
        path = url.partition("?")[0]
        with self._lock:
            self.requests.append(body)
            self.times.append(time.monotonic())
            self.paths.append(url)
            self.headers.append(headers)
            number = len(self.requests)
            reply = self._replies.pop(0) if len(self._replies) > 1 else self._replies[0]
        if fault := self._fault(body):
            reply = refusal(fault)
        reply = reply(body) if callable(reply) else reply
        self._closed.wait(reply.delay)
        if isinstance(reply, Fail):
            return reply
        calls = [(reply.call_id or f"c{number}_{i}", *call) for i, call in enumerate(reply.calls)]
        form = next(form for end, form in _FORMS.items() if path.endswith(end))
        if reply.thinks and calls:
            self._signed_calls.add(calls[0][0])
        answer = form(reply, calls, body)
        answer.get("usage", {}).update(reply.usage)
        return Fail(200, body=json.dumps(answer))

    def _fault(self, body):
        if "contents" in body:  # Gemini's own protocol, for which a test gives the whole reply
            return None
        if "input" in body:
            return _unknown_item(body)
        for call in (call for each in body["messages"] for call in each.get("tool_calls") or ()):
            if call.get("id") in self._signed_calls and call.get("extra_content") != _GEMINIS:
                return "Function call is missing a thought_signature in functionCall parts."
        return _disorder(body["messages"]) or _void_signature(body)

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closed.set()
        self._http.shutdown()
        self._http.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = self.server.scripted.answer(self.path, self.headers, body)
        with suppress(ConnectionError):  # the client has timed out, or was killed
            self.send_response(reply.status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(reply.body.encode())))
            if reply.retry_after:
                self.send_header("Retry-After", reply.retry_after)
            self.end_headers()
            self.wfile.write(reply.body.encode())

    def log_message(self, *_):
        pass


def _disorder(messages):
    waiting, last = [], None
    for message in messages:
        role = message["role"]
        blocks = message["content"] if isinstance(message.get("content"), list) else []
        results = [block["tool_use_id"] for block in blocks if block["type"] == "tool_result"]
        for call_id in [message.get("tool_call_id")] if role == "tool" else results:
            if not waiting or waiting.pop(0) not in (call_id, None):  # Ollama's have no ids
                return "a tool result answers no call"
        if role != "tool" and (waiting or role == last):
            return "a call lacks its result, or roles do not alternate"
        ids = [call.get("id") for call in message.get("tool_calls") or []]
        ids += [block["id"] for block in blocks if block["type"] == "tool_use"]
        if any(ids) and len(set(ids)) < len(ids):
            return "two calls have one id"
        waiting, last = waiting + ids, role
    return "it is not the model's turn" if waiting or last == "assistant" else None


def _signature(body, upto):
    """Anthropic's covers the system prompt, the tools and every earlier message. It is long."""
    before = json.dumps([body.get("system"), body.get("tools"), body["messages"][:upto]])
    return hashlib.sha256(before.encode()).hexdigest() * 40


def _void_signature(body):
    for number, message in enumerate(body["messages"]):
        for block in message["content"] if isinstance(message.get("content"), list) else ():
            if block["type"] == "thinking" and block["signature"] != _signature(body, number):
                return "Invalid `signature` in `thinking` block."
    return None


def _unknown_item(body):
    """With nothing stored, the Responses endpoint knows an item only by its encrypted content."""
    bare = (it for it in body["input"] if it["type"] == "reasoning" and not it.get(_ENCRYPTED))
    return "Item not found." if body.get("store") is False and next(bare, None) else None


_GEMINIS = {"google": {"thought_signature": "c2lnbmVk"}}
_ENCRYPTED = "encrypted_content"


def _responses(reply, calls, body):
    output = [{"type": "reasoning", "id": "rs_1", "summary": []}] if reply.thinks else []
    if output and f"reasoning.{_ENCRYPTED}" in body.get("include", ()):
        output[0][_ENCRYPTED] = "c2VjcmV0" * 2000
    if reply.text:
        content = [{"type": "output_text", "text": reply.text, "annotations": []}]
        output.append({"type": "message", "id": "msg_1", "role": "assistant", "content": content})
    output += [
        {"type": "function_call", "call_id": id, "name": name, "arguments": json.dumps(args)}
        for id, name, args in calls
    ]
    is_cut = reply.ending == "cut_off"
    return {
        "id": "resp_1",
        "object": "response",
        "model": "m-1",
        "status": "incomplete" if is_cut else "completed",
        "incomplete_details": {"reason": "max_output_tokens"} if is_cut else None,
        "output": output,
        "usage": {"input_tokens": TOKENS_IN, "output_tokens": TOKENS_OUT},
    }


def _openai(reply, calls, body):
    message = {"role": "assistant", "content": reply.text}
    if reply.ending == "refused":
        message |= {"content": None, "refusal": reply.text}
    if calls:
        message["tool_calls"] = [
            {
                "id": call_id,
                "type": "function",
                "function": {"name": name, "arguments": Say(args).text},
            }
            for call_id, name, args in calls
        ]
        if reply.thinks:  # as Gemini's compatible endpoint does
            message["tool_calls"][0]["extra_content"] = _GEMINIS
    reason = "length" if reply.ending == "cut_off" else "tool_calls" if calls else "stop"
    return {
        "id": "reply",
        "object": "chat.completion",
        "created": 0,
        "model": "m-1",
        "choices": [{"index": 0, "message": message, "finish_reason": reason}],
        "usage": {
            "prompt_tokens": TOKENS_IN,
            "completion_tokens": TOKENS_OUT,
            "total_tokens": TOKENS_IN + TOKENS_OUT,
        },
    }


def _anthropic(reply, calls, body):
    signature = _signature(body, len(body["messages"]))
    blocks = [{"type": "thinking", "thinking": "", "signature": signature}] if reply.thinks else []
    blocks += [{"type": "text", "text": reply.text}] if reply.text else []
    blocks += [{"type": "tool_use", "id": id, "name": n, "input": args} for id, n, args in calls]
    endings = {"cut_off": "max_tokens", "refused": "refusal"}
    return {
        "id": "reply",
        "type": "message",
        "role": "assistant",
        "model": "m-1",
        "content": blocks,
        "stop_reason": endings.get(reply.ending, "tool_use" if calls else "end_turn"),
        "usage": {"input_tokens": TOKENS_IN, "output_tokens": TOKENS_OUT},
    }


def _ollama(reply, calls, body):
    asked = [{"function": {"name": name, "arguments": args}} for _, name, args in calls]
    return {
        "model": "m-1",
        "message": {"role": "assistant", "content": reply.text, "tool_calls": asked},
        "done": True,
        "done_reason": "length" if reply.ending == "cut_off" else "stop",
        "prompt_eval_count": TOKENS_IN,
        "eval_count": TOKENS_OUT,
    }


_FORMS = {
    "/chat/completions": _openai,
    "/responses": _responses,
    "/v1/messages": _anthropic,
    "/api/chat": _ollama,
}
