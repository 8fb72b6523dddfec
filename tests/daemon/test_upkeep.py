from forumhost.forum import Draft

HOUR = 3600


def test_an_edited_vote_is_noticed_even_while_polls_use_their_whole_share(make_venue):
    venue = make_venue("discourse", moderator=False, sign_in="user_key")
    venue.forum_keys["poll"] = "10s"
    game = venue.open()

    def run_for(seconds):
        until = venue.clock.now() + seconds
        while venue.clock.now() < until:
            venue.clock.sleep(max(venue.worker.step(), 1))

    run_for(HOUR)
    sent = game.vote("Alder", "Birch", settle=False)
    run_for(HOUR / 6)
    venue.cast["Alder"].forum.edit(sent.id, Draft("**Vote: Cedar**, on second thoughts", "edit"))
    run_for(HOUR)
    assert any("edited a vote" in pm for pm in game.pms("Host"))
    assert "Birch (1): Alder" in game.bot_posts()[0]


def test_the_status_post_never_shows_a_phase_before_its_deadline_is_known(over_http):
    game, edits = over_http.open(start=False), []
    edit = over_http.worker.forum.edit
    over_http.worker.forum.edit = lambda post, draft: edits.append(draft.text) or edit(post, draft)
    game.wait(2 * HOUR)
    game.pm("Host", "/start the game")
    game.wait(2 * HOUR)
    assert edits and all("2027" in text for text in edits)
