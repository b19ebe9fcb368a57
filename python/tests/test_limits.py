"""Bad input, limits, Ctrl-C, threads and forks: the interpreter lives through them all."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import elmsley
from elmsley import Error, Trick, Unfinished

ENDLESS = "let n = 0; while n >= -n { n = n + 1 }; claim true"


def test_an_error_has_its_line_and_the_commands_words(tmp_path):
    path = tmp_path / "slip.trick"
    path.write_text("let k = choose 0..1\nclaim 1 / k == 1")
    with pytest.raises(Error) as raised:
        Trick.load(path).prove()
    assert (raised.value.line, raised.value.message) == (2, "this divides by zero")
    assert "slip.trick:2:7" in str(raised.value)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Trick("claim " + "(" * 100_000), "deep"),
        (lambda: Trick("claim \ud800"), "escape|surrogate"),
        (lambda: Trick("cut ?? 1..2"), "invent"),
        (lambda: Trick("shuffle").prove(), "nothing to prove"),
        (lambda: Trick("claim true").prove(time_limit=float("nan")), "time_limit"),
        (lambda: Trick("claim true").prove(memory_limit=0), "memory_limit"),
        (lambda: Trick("claim true").estimate(-1), "-1"),
        (lambda: Trick("claim true").play(seed=-1), "seed"),
        (lambda: Trick("claim true").play(replay="{"), "replay"),
        (lambda: Trick("param k = 1").with_params(j=2), "`j`"),
        (lambda: Trick.from_catalogue("none"), "no trick"),
        (lambda: elmsley.order("cut 1", params={"k": 2}), "`k`"),
        (lambda: elmsley.invent("cut ?? 1..2; claim true", params={"k": 2}), "`k`"),
        (lambda: elmsley.order("shuffle"), "shuffle"),
        (lambda: elmsley.order("cut 1", n=0), "from 1"),
        (lambda: elmsley.order("cut 1", n=10**30), "cards"),
        (lambda: elmsley.order("cut 1", n=5, deck="mnemonica"), "either"),
        (lambda: elmsley.track("cut 1", start=0), "position 0"),
        (lambda: elmsley.group(), "at least one"),
        (lambda: elmsley.deck("AS 2X"), "2X"),
        (lambda: elmsley.deck("AS").write("pdf"), "pdf"),
        (lambda: elmsley.find(start=1), "either"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(Error, match=words):
        call()


def test_a_time_limit_gives_unknown_or_raises():
    proof = Trick(ENDLESS).prove(time_limit=0.2)
    assert proof.verdict == "unknown"
    assert "time limit" in proof.unfinished
    with pytest.raises(Unfinished, match="time limit"):
        Trick(ENDLESS).play(time_limit=0.2)


LONG_LISTS = "let a = 1..choose [900000]\n" + "".join(f"let b{k} = a + [{k}]\n" for k in range(200))


@pytest.mark.parametrize("text", ["deck = numbered(10000000); shuffle", LONG_LISTS], ids=["cards", "lists"])
def test_a_memory_limit_is_kept_and_later_calls_work(text):
    with pytest.raises(Unfinished, match="memory limit"):
        Trick(text).play(memory_limit=20)
    assert elmsley.order("faro out").order == 8


def test_ctrl_c_interrupts_and_other_threads_run_meanwhile():
    # A shell starts a background job with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer can only fire if the proof has let go of the GIL.
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        Trick(ENDLESS).prove(time_limit=30)
    assert elmsley.order("faro out").order == 8


def out_faros(n):
    return elmsley.order("faro out", n=n).order


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_threads_and_forked_processes_get_their_own_answers():
    sizes = range(2, 200, 2)
    alone = [out_faros(n) for n in sizes]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(out_faros, sizes)) == alone
    with multiprocessing.get_context("fork").Pool(2) as processes:
        assert processes.map_async(out_faros, sizes).get(60) == alone
