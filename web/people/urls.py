from django.contrib.auth.views import LogoutView
from django.urls import URLPattern, URLResolver, include, path

from web.people import accounts, campaigns, joining, member_changes, members, own_seat
from web.verbs import ByVerb

change_link = ByVerb(
    {
        "new-invite": members.replace_invite,
        "new-table": members.replace_tv_link,
        "revoke-table": members.revoke_tv_link,
        "address": members.choose_address,
    }
)
change_member = ByVerb(
    {
        "guide": member_changes.make_guide,
        "player": member_changes.make_player,
        "typed-dice": member_changes.use_typed_dice,
        "app-dice": member_changes.use_app_dice,
        "new-link": member_changes.replace_seat_link,
        "revoke-tokens": member_changes.revoke_tokens,
        "remove": member_changes.remove,
    },
    otherwise=member_changes.unknown,
)

in_campaign: list[URLPattern | URLResolver] = [
    path("people/", members.list_people, name="people"),
    path("people/links/", change_link, name="change-link"),
    path("people/<int:member_id>/", change_member, name="change-member"),
    path("people/heroes/<int:character_id>/", members.assign_hero, name="assign-hero"),
    path("me/", own_seat.edit_seat, name="my-seat"),
    path("me/heroes/<int:character_id>/", own_seat.lend_hero, name="lend-hero"),
    path("me/tokens/", own_seat.issue_token, name="issue-token"),
    path("me/tokens/<int:token_id>/", own_seat.revoke_token, name="revoke-token"),
    path("settings/", campaigns.edit_settings, name="campaign-settings"),
    path("settings/delete/", campaigns.delete_campaign, name="delete-campaign"),
]

urlpatterns = [
    path("", campaigns.list_campaigns, name="home"),
    path("setup/<slug:token>/", accounts.set_up, name="setup"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("register/", accounts.register, name="register"),
    path("account/", accounts.edit_account, name="account"),
    path("account/registration/", accounts.set_registration, name="set-registration"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("seat/<slug:token>/", joining.take_seat, name="seat"),
    path("link/", joining.open_link, name="open-link"),
    path("new/", campaigns.start_campaign, name="new-campaign"),
    path("c/<int:campaign_id>/", include(in_campaign)),
]
