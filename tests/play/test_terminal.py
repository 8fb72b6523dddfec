from forumhost.cli.terminal import show


def test_controls_are_dropped_and_the_joiners_that_defuse_markup_are_kept(capsys):
    show("Ann\x1b[2J\a\x9b\r", "@\u2060Bo [\u200bb]")
    assert capsys.readouterr().out == "Ann[2J\n@\u2060Bo [\u200bb]\n"
