import json

from lexsub_server.cli import main


def test_the_editor_benchmark_times_each_situation_against_the_small_file(capsys, english):
    arguments = ["--format", "latex", "--rounds", "1", "--kilobytes", "64", "--json"]
    assert main(["bench", "editor", *arguments]) == 0
    timings = json.loads(capsys.readouterr().out)["timings"]["latex"]
    assert [*timings] == ["small", "quiet", "during hints", "after a keystroke"]
    assert timings["small"]["ratio"] == 1
    assert all(timing["median_ms"] > 0 for timing in timings.values())
