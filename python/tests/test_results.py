"""Each call against the command, and against facts worked out here."""

import dataclasses
import json
import math
import pickle
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import elmsley
from elmsley import Trick


def command(*arguments):
    script = Path(sys.executable).with_name("elmsley")
    return subprocess.run([script, *arguments], capture_output=True, text=True, check=False)


def test_the_command_is_installed_with_its_exit_codes():
    assert command("prove", "twenty-one").stdout.startswith("It holds")
    assert [command("prove", text).returncode for text in ["claim true", "claim false", "claim"]] == [0, 1, 2]


def test_a_proof_is_the_commands():
    proof = Trick.from_catalogue("twenty-one").with_params(rounds=2).prove()
    sent = json.loads(command("prove", "twenty-one", "--set", "rounds=2", "--json").stdout)
    assert (proof.verdict, proof.probability) == ("fails", Fraction(3, 7))
    assert json.loads(proof.counterexample.replay) == sent["counterexample"]["replay"]
    assert str(proof).startswith(sent["headline"])


def test_fair_play_and_two_runs_that_look_alike():
    peek = Trick("shuffle\nsecret card = deck[1]\nlet guess = deck[1].name\nclaim guess == card.name")
    assert (peek.prove().verdict, peek.prove().peeks, peek.prove(fair=True).verdict) == ("holds", (3,), "fails")
    guess = Trick("shuffle; claim determines(deck[1].colour, deck[1].suit)").prove()
    assert guess.probability == Fraction(1, 2)
    assert guess.counterexample.other.replay != guess.counterexample.replay


def test_reports_are_mappings_with_pythons_values():
    text = 'let k = choose 1..2; report [k, k == 1, "1", deck[k], 9007199254740993] as "all"; report k as "k"'
    reports = Trick(text).prove().reports
    half = Fraction(1, 2)
    assert reports["all"] == {(1, True, "1", "AH", 2**53 + 1): half, (2, False, "1", "2H", 2**53 + 1): half}
    assert (reports["k"].mean, reports["k"].is_sampled) == (Fraction(3, 2), False)


def test_an_estimate_follows_its_seed_and_never_holds():
    trick = Trick('shuffle; report deck[1].colour as "colour"; claim true')
    proof = trick.estimate(1000, seed=5)
    assert (proof.verdict, proof.probability, proof.estimate.runs, proof.estimate.seed) == ("unknown", None, 1000, 5)
    assert proof.reports["colour"].is_sampled
    assert proof.reports == trick.estimate(1000, seed=5).reports != trick.estimate(1000, seed=6).reports


def test_a_run_is_the_commands_and_replays():
    trick = Trick("shuffle; deal 2 face up", n=6)
    run, sent = trick.play(seed=3), json.loads(command("run", trick.text, "-n", "6", "--seed", "3", "--json").stdout)
    assert {name: list(pile) for name, pile in run.piles.items()} == sent["piles"]
    assert (run.seed, sorted(run.face_up)) == (3, sorted(run.piles["table"]))
    assert trick.play(replay=run.replay).piles == run.piles
    assert len({trick.play().seed for _ in range(5)}) > 1


def test_settings_keep_their_kinds():
    given = {"a": -3, "b": True, "c": "AS", "d": ["Ann", 'B"{o}\\b', "hearts", [1, 2]], "e": "Ann"}
    trick = Trick('param a = 0; param b = false; param c = KH; param d = []; param e = ""').with_params(**given)
    assert trick.params == given | {"d": ("Ann", 'B"{o}\\b', "hearts", (1, 2))}


def test_files_are_read_however_they_were_saved(tmp_path):
    path = tmp_path / "saved.trick"
    path.write_bytes("#: elmsley-trick 1\r\n#: set k = 2\r\n\r\nparam k = 1\r\nclaim k == 2".encode("utf-16"))
    assert Trick.load(path).prove().verdict == "holds"
    path.write_text(elmsley.deck("mnemonica").write("csv"))
    assert elmsley.deck(path).name == "mnemonica"


def test_explaining_gives_proved_invariants_and_a_handout():
    explanation = Trick.from_catalogue("hummer").explain()
    assert explanation.invariants
    assert all(found.first_line <= found.last_line for found in explanation.invariants)
    assert explanation.handout.startswith("<!doctype html>")


def test_inventing():
    text = "param k = 1\ndeck = numbered(9)\ncut ?? 1..8\nclaim deck[1].value % k == 0"
    invention = elmsley.invent(text, count=True, most=2, params={"k": 3})
    assert (invention.verdict, invention.count, len(invention.solutions)) == ("found", 3, 2)
    assert invention.solutions[0].holes == ((3, "2"),)
    assert elmsley.invent(text, params={"k": 10}).verdict == "impossible"


def test_orders_journeys_and_groups():
    for n in range(4, 60, 2):
        assert elmsley.order("faro out", n=n).order == next(k for k in range(1, n) if pow(2, k, n - 1) == 1)
    assert elmsley.order("faro out", n=6, cycles=True).cycles == ((1,), (2, 3, 5, 4), (6,))
    assert elmsley.order("param k = 1; cut k", n=12, params={"k": 8}).cycle_type == {3: 4}
    assert elmsley.track("faro out", n=52, start=2, times=10**5000 + 1).end == 3
    assert elmsley.track("faro out", n=52, end=3).start == 2
    faros = elmsley.group("faro in", "faro out", n=52, contains="reverse")
    assert (faros.order, faros.contains) == (math.factorial(26) * 2**26, True)


def test_numbers_of_any_size():
    everything = elmsley.group("cut 1", "reverse deck[1..2]", n=2000)
    assert everything.order == math.factorial(2000)
    assert len(repr(everything)) < 200


def test_decks_stacks_and_routes():
    checked = elmsley.deck(["AS", "2S", "AS"])
    assert (checked.cards, checked.duplicates) == (("AS", "2S", "AS"), {"AS": (1, 3)})
    stacked = elmsley.stack("faro out", "AS AH AC AD")
    assert Trick("faro out", deck=stacked.deck).play().piles["deck"][:4] == ("AS", "AH", "AC", "AD")
    assert Trick("", deck=[7]).play().piles["deck"] == ("7",)
    route = elmsley.find(want=[3, 1, 2], n=8, using=["faro out", "faro in", "cut *"])
    assert Trick("; ".join(route.moves), n=8).play().piles["deck"][:3] == ("3", "1", "2")
    assert elmsley.find(start=1, end=2, using="faro out").verdict == "impossible"


def test_results_are_read_only_and_can_be_pickled():
    proof = Trick('shuffle; report deck[1].suit as "suit"; claim deck[1] == AS').prove()
    with pytest.raises(dataclasses.FrozenInstanceError):
        proof.verdict = "holds"
    with pytest.raises(TypeError):
        proof.reports["suit"] = None
    with pytest.raises(TypeError):
        proof.reports["suit"]["hearts"] = 1
    assert pickle.loads(pickle.dumps(proof)) == proof
    assert repr(proof).startswith("Proof(verdict='fails', probability=Fraction(1, 52), ")
