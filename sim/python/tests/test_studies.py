import _thread
import html
import json
import multiprocessing
import threading
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import brink

SHORT = {"games": 12, "rules": {"turns": 1}, "adapt": False}


def rows(folder):
    return sorted(pq.read_table(f"{folder}/games").to_pylist(), key=lambda row: (row["arm"], row["deal"]))


def test_a_dict_gives_the_rows_that_its_file_gives_the_command(command, game_name):
    Path("mine.toml").write_text(f'game = "{game_name}"\ngames = 25\nseed = 5\nplayers = ["standard", "random"]\n')
    assert command("brink", "run", "mine.toml", "--out", "typed").returncode == 0
    results = brink.run({"game": game_name, "games": 25, "seed": 5, "players": ("standard", "random")}, out="called")
    assert results.games.num_rows == 50
    assert results.games.to_pylist() == rows("typed")
    assert command("brink-report", "called").returncode == 0


def test_results_hold_the_summary_and_the_report(capsys):
    results = brink.run({**SHORT, "title": '<b>"Mine"</b>', "variants": {"z": {"turns": 2}, "a": {"turns": 3}}})
    assert [arm["variant"] for arm in results.summary["arms"]] == ["baseline", "z", "a"]
    assert "Playing 36 games" in capsys.readouterr().err
    shown = results._repr_html_()
    assert "<b>" not in shown
    assert html.unescape(shown.split('srcdoc="')[1].split('"')[0]) == results.report.path.read_text(encoding="utf-8")
    assert brink.report(results.folder).games == results.games


def test_different_dicts_get_different_folders_and_a_reused_folder_misleads_nobody(monkeypatch):
    first, second = brink.run(SHORT), brink.run({**SHORT, "seed": 2})
    assert first.games["seed"].to_pylist() + second.games["seed"].to_pylist() == [1] * 12 + [2] * 12
    both = [brink.run(SHORT, seed=seed) for seed in (3, 4.0)]
    assert [results.games["seed"][0].as_py() for results in both] == [3, 4]
    monkeypatch.setattr("brink._results._MOST_READ_AT_ONCE", 5)
    first, _ = brink.run(SHORT, out="same"), brink.run({**SHORT, "seed": 2}, out="same")
    with pytest.raises(brink.Error, match="has been run again"):
        first.games.to_pylist()


def test_an_error_has_the_commands_message(command):
    Path("bad.toml").write_text("gams = 5\n")
    with pytest.raises(brink.InputError) as raised:
        brink.run("bad.toml")
    ran = command("brink", "run", "bad.toml")
    assert (ran.returncode, ran.stderr.strip()) == (2, f"error: {raised.value}")


@pytest.mark.parametrize("option", [{"games": -1}, {"games": 0}, {"seed": 2**70}, {"threads": 0}])
def test_an_option_out_of_range_is_refused(option):
    with pytest.raises(brink.InputError, match=r"from [01] to"):
        brink.run(SHORT, **option)


@pytest.mark.parametrize(
    ("study", "options", "message"),
    [
        ({"variants": {1: {"turns": 2}, "1": {"turns": 3}}}, {}, "`variants.1` is given twice"),
        ({"handicap": {"us": {1, 2}}}, {}, "`handicap.us` is a set"),
        (SHORT, {"games": 2.5}, "not a whole number"),
        (SHORT, {"out": ""}, "not a path"),
        (None, {}, "not a path"),
    ],
)
def test_a_value_that_could_be_misread_is_refused(study, options, message):
    with pytest.raises(brink.InputError, match=message):
        brink.run(study, **options)


def test_a_tilde_is_the_home_folder(monkeypatch, tmp_path):
    for name in ["HOME", "USERPROFILE"]:
        monkeypatch.setenv(name, str(tmp_path / "home"))
    assert brink.run(SHORT, "~/mine").folder == tmp_path / "home" / "mine"


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="this system cannot fork")
def test_a_forked_process_is_refused_and_does_not_hang():
    brink.run(SHORT)
    with multiprocessing.get_context("fork").Pool(1) as pool, pytest.raises(brink.Error, match="spawn"):
        pool.apply_async(brink.run, [SHORT]).get(timeout=60)


def test_ctrl_c_keeps_the_games_and_frees_the_folder():
    """The interrupt comes from a Python thread, which could not run if the call held the GIL."""
    started = threading.Event()

    def watcher(question):
        if question.view["decision"]["kind"] == "headline":
            started.set()
        return question.moves[0]

    interrupter = threading.Thread(target=lambda: started.wait() and _thread.interrupt_main())
    interrupter.start()
    study = {**SHORT, "players": ["random", "mine"], "policies": {"mine": watcher}}
    with pytest.raises(KeyboardInterrupt):
        brink.run(study, out="long", games=1_000_000, threads=1)
    interrupter.join()
    stored = rows("long")
    assert 0 < len(stored) < 2_000_000
    assert "failed" not in {row["ending"] for row in stored}
    assert brink.run(study, out="long").games.num_rows == 24


def test_ctrl_c_ends_a_pilot(monkeypatch):
    class Interrupting:
        def write(self, text):
            if text.startswith("Adapting"):
                raise KeyboardInterrupt

    monkeypatch.setattr("sys.stderr", Interrupting())
    with pytest.raises(KeyboardInterrupt):
        brink.run({"rules": {"cards": {"fidel": {"event": [{"vp": 3}]}}}}, out="pilot")
    assert not list(Path("pilot").glob("pilots/*"))


def test_a_function_plays_as_the_same_moves_do_by_hand():
    results = brink.run({**SHORT, "players": "last", "policies": {"last": lambda question: question.moves[-1]}})
    game = brink.Game(rules=SHORT["rules"])
    for row in results.games.to_pylist():
        state = game.start(row["seed"], row["deal"])
        while not state.over:
            state.play(state.moves()[-1])
        assert (state.winner, state.ending, state.view("us")["vp"]) == (row["winner"], row["ending"], row["vp"])


def test_a_function_gets_its_own_games_whole_history_and_may_delegate():
    def mine(question):
        placed = [past for past in question.history if past["move"].startswith("place")]
        if question.view["decision"]["kind"] == "setup":
            assert len(placed) + question.view["decision"]["left"] == {"ussr": 6, "us": 13}[question.view["side"]]
        assert question.rules["turns"] == 1
        return {"delegate": "standard"}

    assert brink.run({**SHORT, "players": "mine", "policies": {"mine": mine}}).games.num_rows == 12


def test_a_changed_function_is_played_again(command):
    def run(place):
        study = {**SHORT, "players": "mine", "policies": {"mine": lambda question: question.moves[place]}}
        return brink.run(study, out="mine").games

    first = run(0)
    assert run(-1) != first
    assert run(0) == first
    shown = command("brink", "show", "mine", "--arm", "baseline/mine/none", "--deal", "0", "--allow-commands")
    assert (shown.returncode, "Python function" in shown.stderr) == (2, True)


def test_a_functions_exception_reaches_the_caller_and_fails_no_game():
    with pytest.raises(ZeroDivisionError):
        brink.run({**SHORT, "players": "mine", "policies": {"mine": lambda _: 1 / 0}}, out="mine")
    assert not list(Path("mine").glob("games/*"))


def test_illegal_answers_fail_their_games():
    with pytest.raises(brink.Error, match=r"12 of the games failed.*is not legal here") as raised:
        brink.run({**SHORT, "players": "mine", "policies": {"mine": lambda _: "coup iran"}})
    assert set(raised.value.results.games["ending"].to_pylist()) == {"failed"}


def test_balance_picks_the_variant_that_undoes_a_lead():
    variants = {"worse": {"start": {"vp": 18}}, "even": {"start": {"vp": 0}}}
    results = brink.balance({"games": 200, "adapt": False, "rules": {"start": {"vp": 15}}, "variants": variants})
    assert results.summary["balance"][0]["variant"] == "even"
    assert json.loads((results.folder / "summary.json").read_bytes()) == results.summary
