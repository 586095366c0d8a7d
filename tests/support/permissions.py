"""Who may GET, and who may POST, each route. The team in an address is the Orcs."""

ROLES = ("visitor", "stranger", "outsider", "member", "opponent", "owner", "commissioner")

ANYONE = frozenset(ROLES)
SIGNED_IN = ANYONE - {"visitor"}
MEMBERS = SIGNED_IN - {"stranger", "outsider"}  # The outsider runs a league of his own.
PLAYING = MEMBERS - {"member"}
ITS_COACH = PLAYING - {"opponent"}
COMMISSIONER = frozenset({"commissioner"})  # He owns the site too.
HIMSELF = frozenset({"owner"})
NOBODY = frozenset()

_DECLARED = {
    (ANYONE, NOBODY): """
        home health kick_board boot_attack openapi-json list_races list_upgrades account_inactive
        site_manifest league_manifest watch_match robots
        api_docs get_league get_standings list_teams get_team list_players get_player list_grounds
        competition list_competitions
        get_rules download_pack list_fixtures list_matches get_match list_events list_statistics
        secret_atom_feed secret_calendar_feed secret_team_calendar_feed
        league rule_book rule_chapter atom_feed calendar_feed team_calendar_feed news news_item
        statistics statistics_of ratings head_to_head records honours graveyard season_review
        teams team player crest ledger roster_sheet grounds ground bills shop petitions catalogue
        tables table fixtures season season_fixtures match match_card match_sheet match_kick_board
        upgrade_picture logo banner league_card pages page photos photo small_photo
        player_card coach search big_screen
        poll_match league_kick_board league_boot_attack kicking_records season_kicking_records
    """,
    (ANYONE, ANYONE): "account_login account_logout account_signup join new_password",
    (NOBODY, ANYONE): "work_out",
    (NOBODY, NOBODY): "api-root demo_sign_in",
    (SIGNED_IN, NOBODY): "arrive admin",
    (SIGNED_IN, SIGNED_IN): """
        account_change_password account_set_password delete_account unsent_form
    """,
    (frozenset({"outsider", "commissioner"}),) * 2: "found_league",
    (ANYONE, MEMBERS): "follow bounties match_photos",
    (ANYONE, ITS_COACH): "shop_item team_photos player_photos",
    (ANYONE, COMMISSIONER): "petition idea",
    (MEMBERS, NOBODY): "my_team log improve",
    (MEMBERS, MEMBERS): "notifications new_team challenges import_team api_tokens",
    (MEMBERS, ITS_COACH): "hire team_import",
    (MEMBERS, COMMISSIONER): "members settings",
    (NOBODY, MEMBERS): "add_comment",
    (NOBODY, HIMSELF): "read_notification",
    (PLAYING, PLAYING): "quick_report inducements offer_times",
    (HIMSELF, HIMSELF): "contact plan_inducements",
    (ITS_COACH, NOBODY): "building_plan",
    (NOBODY, PLAYING): """
        start_match log_play log_kick whistle abandon_match answer_prompt roll_the_rest undo_event
        confirm_match dispute_match call_off_match kick_off take_back_tap choose_dice
        drop_offers accept_time call_off_time hire_as_planned
    """,
    (ITS_COACH, ITS_COACH): """
        edit_team edit_player propose tell_story free_skills new_idea_rule idea_rule
    """,
    (NOBODY, ITS_COACH): """
        undo_change change_race hand_over trade roll_improvement choose_improvement take_on release
        name_ground necromancer scrap pay roll_for_bill answer_offer buy withdraw_petition
        withdraw_idea answer_challenge take_back retire_team remove_comment revoke_token
        plan_upgrade move_in_plan remove_photo
    """,
    (COMMISSIONER, NOBODY): """
        inbox inbox_at_its_first_address cost_reductions manage_season site_status site_leagues
        workbook house_rules own_catalogue catalogue_entries
    """,
    (COMMISSIONER, COMMISSIONER): """
        league_details write_news edit_news discord override_team override_player enter_ground
        edit_upgrade edit_tables review_correction review_void draw write_fixtures dates
        season_changes playoffs close_season rule_on_fixture correct_match site_settings
        import_results reopen_season site_password_link remove_league
        new_house_rule house_rule new_catalogue_entry catalogue_entry update_players
        further_settings pay_or_fine packs
        new_competition manage_competition competition_dates competition_changes edit_stage
        draw_stage write_stage moving_in move_in match_times look write_page edit_page
    """,
    (NOBODY, COMMISSIONER): """
        set_role password_link make_invite revoke_invite retry_jobs remove_post remove_member
        reopen_petition open_next_season start_season recall_team cancel_fixture
        drop_correction answer_return take_over_league pause_house_rule
        remove_competition move_stage_on take_back_import nudge_coaches remove_page
    """,
}

PERMISSIONS = {
    name: {"GET": get, "POST": post}
    for (get, post), names in _DECLARED.items()
    for name in names.split()
}
