from support import command


def test_a_native_run_replays_on_chromium(tmp_path, capsys):
    command(
        capsys, "eval", "--model", "oracle", "--task", "choose-option", "-n", 2, "--out", tmp_path
    )
    found = command(capsys, "replay", tmp_path, "--backend", "chromium")
    assert (found["episodes"], found["disagreements"]) == (2, [])
