"""Runs library calls: seeds, settings, errors, callbacks and Ctrl-C.

Python runs a signal's handler at the next bytecode of the main thread. During a library call that
is the entry of a callback, before any `try`, and ctypes drops an exception that leaves a callback.
So the main thread's only callback is a generator that waits inside a `try` (Watcher), and a call
that has other callbacks runs on a thread of its own, which gets no signals (Context.relay).
"""

import ctypes
import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from queue import SimpleQueue
from threading import get_ident
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ._abi import DIALECT_PYTHON, callback_type, library
from ._errors import BY_STATUS, CancelledError, Error
from ._values import decode, unsigned

Seed: TypeAlias = int | np.integer[Any] | np.random.Generator | None
Progress: TypeAlias = Callable[[str, float], object]

# The items that a producer may make before its consumer asks for them.
READ_AHEAD = 4
SEEDS_AT_ONCE = 64


class Settings(NamedTuple):
    threads: int = 0
    memory_limit: int = 0
    progress: Progress | None = None


DEFAULTS = Settings()
current_settings = ContextVar("rgm.settings", default=DEFAULTS)


@contextmanager
def settings(
    *, threads: int | None = None, memory_limit: int | None = None, progress: Progress | None = None
) -> Iterator[None]:
    """Applies to this thread's calls within a `with` block. None keeps what an outer block set.

    `threads` is the most that a call may use, and `memory_limit` is in bytes; 0 restores either
    default. `progress(stage, fraction)` runs on the calling thread, at most every 10 ms. It cancels
    the call by raising, or by returning True, which gives CancelledError.
    """
    outer = current_settings.get()
    token = current_settings.set(
        Settings(
            outer.threads if threads is None else unsigned("threads", threads, 32),
            outer.memory_limit if memory_limit is None else unsigned("memory_limit", memory_limit),
            outer.progress if progress is None else progress,
        )
    )
    try:
        yield
    finally:
        current_settings.reset(token)


def give_notice(message: bytes) -> int:
    """Says that a call will take long. That depends on the machine, so it is logged: a warning
    could be turned into an error."""
    import logging  # It is slow to import, and seldom needed.

    logging.getLogger("rgm").warning(decode(message))
    return 0


# For threads that get no signals.
plain_notice = callback_type("notice_callback")(lambda _user, message, _: give_notice(message))


class Watcher:
    """A progress callback that lets signal handlers run, and cancels if one raises."""

    def __init__(self) -> None:
        self.error: BaseException | None = None
        self.notices: dict[None, bytes] = {}
        self.answers: Any = self.watch()
        next(self.answers)
        # send() takes one argument, and a C function may ignore its last ones.
        self.callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)(self.answers.send)
        # This stores the message with no bytecode, and its None is returned as 0.
        prototype = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_char_p)
        self.notice = prototype(self.notices.__setitem__)

    def watch(self) -> Generator[int, None, None]:
        try:
            # Python 3.11 blames an interrupt in a loop on the instruction before the loop.
            yield 0
            while True:
                yield give_notice(self.notices.pop(None)) if self.notices else 0
        except GeneratorExit:
            raise
        except BaseException as error:
            self.error = error
        while True:
            yield 1


main_watcher = Watcher()
main_thread = threading.main_thread().ident
# Seeds from the system, which are drawn many at a time to save system calls.
fresh_seeds: list[int] = []


def forget_parent() -> None:
    global main_thread
    main_thread = get_ident()
    fresh_seeds.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=forget_parent)


def fresh_seed() -> int:
    try:
        return fresh_seeds.pop()
    except IndexError:
        seed, *others = memoryview(os.urandom(8 * SEEDS_AT_ONCE)).cast("Q")
        fresh_seeds.extend(others)
        return seed


def available_watcher() -> Watcher | None:
    global main_watcher
    if get_ident() != main_thread or main_watcher.answers.gi_running:
        return None
    if main_watcher.error is not None:
        main_watcher = Watcher()
    return main_watcher


class Relay:
    """Hands the arguments of callbacks from a call's thread to the caller's."""

    def __init__(self, ahead: int) -> None:
        self.messages: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        self.replies: SimpleQueue[int] = SimpleQueue()
        self.stopped = False
        for _ in range(ahead):
            self.replies.put(0)

    def callback(self, kind: str, capture: Callable[..., object]) -> Any:
        """An rgm_<kind> that posts capture(its arguments after `user`), and waits its turn."""

        def post(_user: object, *arguments: object) -> int:
            try:
                self.messages.put(("item", capture(*arguments)))
            except BaseException as error:
                self.messages.put(("error", error))
                return 1
            return self.stopped or self.replies.get()

        return callback_type(kind)(post)

    def run(self, call: Callable[[], int]) -> None:
        try:
            self.messages.put(("status", call()))
        except BaseException as error:
            self.messages.put(("error", error))

    def stop(self) -> None:
        self.stopped = True
        self.replies.put(1)


# At most one context with the default settings, and the watcher that it is set up for. Making and
# setting up a new one would be a third of the cost of a small call.
spare: deque[tuple[Any, Watcher | None]] = deque(maxlen=1)


class Context:
    """An rgm_context for one operation, so that threads and forked children share no state."""

    __slots__ = ("handle", "is_plain", "progress", "seed", "watcher")

    def __init__(self, seed: Seed = 0, threads: int | None = None) -> None:
        if seed is None:
            seed = fresh_seed()
        elif type(seed) is not int or seed >> 64:
            if isinstance(seed, np.random.Generator):
                seed = int.from_bytes(seed.bytes(8), "little")
            seed = unsigned("seed", seed)
        self.seed = seed
        try:
            self.handle, self.watcher = spare.pop()
            library.rgm_context_set_seed(self.handle, seed)
        except IndexError:
            self.handle, self.watcher = library.rgm_context_new(seed), None
            if not self.handle:
                raise MemoryError("no memory for a context") from None
            library.rgm_context_set_dialect(self.handle, DIALECT_PYTHON)
            self.watch(None)
        usual_threads, memory_limit, self.progress = current_settings.get()
        threads = usual_threads if threads is None else unsigned("threads", threads, 32)
        self.is_plain = not (threads or memory_limit)
        if threads:
            self.check(library.rgm_context_set_threads(self.handle, threads))
        if memory_limit:
            self.check(library.rgm_context_set_memory_limit(self.handle, memory_limit))

    def watch(self, watcher: Watcher | None) -> None:
        self.watcher = watcher
        library.rgm_context_set_progress(self.handle, watcher and watcher.callback, None)
        library.rgm_context_set_notice(
            self.handle, watcher.notice if watcher else plain_notice, None
        )

    def check(self, status: int) -> None:
        if status:
            raise BY_STATUS.get(status, Error)(decode(library.rgm_context_error(self.handle)))

    def call(self, function: Any, *arguments: object) -> None:
        """Calls function(context, arguments...) without the GIL, and raises if it fails."""
        if self.progress is not None:
            for _ in self.relay(Relay(0), function, *arguments):
                pass
            return
        watcher = available_watcher()
        if watcher is not self.watcher:
            self.watch(watcher)
        status = function(self.handle, *arguments)
        if watcher:
            if watcher.error is not None:
                raise watcher.error
            watcher.notices.clear()
        if status:
            self.check(status)

    def finish(self, function: Any, *arguments: object) -> None:
        """As call(), for the operation's last one. The next operation may then have the handle."""
        self.call(function, *arguments)
        if self.is_plain:
            spare.append((self.handle, self.watcher))
        del self.handle

    def relay(self, relay: Relay, function: Any, *arguments: object) -> Generator[Any, None, None]:
        """As call(), and yields what the relay's callbacks capture. Closing it cancels the call."""

        def report(_user: object, stage: bytes, fraction: float) -> int:
            if self.progress is not None:
                relay.messages.put(("progress", (decode(stage), fraction)))
            return relay.stopped

        def call() -> int:
            callback = callback_type("progress_callback")(report)
            self.watch(None)
            library.rgm_context_set_progress(self.handle, callback, None)
            status: int = function(self.handle, *arguments)
            library.rgm_context_set_progress(self.handle, None, None)
            return status

        thread = threading.Thread(target=relay.run, args=(call,), name="rgm", daemon=True)
        process = os.getpid()
        try:
            thread.start()
            while (message := relay.messages.get())[0] != "status":
                kind, content = message
                if kind == "error":
                    raise content
                if kind == "item":
                    yield content
                    if os.getpid() != process:
                        raise Error("a stream cannot go on in a forked child; start it there")
                    relay.replies.put(0)
                else:
                    self.report(*content)
            self.check(message[1])
        finally:
            if os.getpid() == process:
                relay.stop()
                if thread.is_alive() and not sys.is_finalizing():
                    thread.join()

    def report(self, stage: str, fraction: float) -> None:
        progress = self.progress
        # The callback's own library calls must not report to it.
        token = current_settings.set(current_settings.get()._replace(progress=None))
        try:
            # Only a boolean cancels: a callback such as sys.stdout.write returns a count.
            answer = progress(stage, fraction) if progress else None
            if isinstance(answer, bool | np.bool_) and answer:
                raise CancelledError("the progress callback cancelled the call")
        finally:
            current_settings.reset(token)

    def collect(self, function: Any, *before: object, after: tuple[object, ...] = ()) -> bytes:
        """What function(context, before..., sink, user, after...) writes to its byte sink."""
        relay = Relay(READ_AHEAD)
        sink = relay.callback("byte_sink", ctypes.string_at)
        with closing(self.relay(relay, function, *before, sink, None, *after)) as pieces:
            return b"".join(pieces)
