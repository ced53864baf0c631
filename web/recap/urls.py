"""The routes under /c/<campaign_id>/ for the end of a fight."""

from django.urls import path

from web.recap import views
from web.verbs import ByVerb

reward = ByVerb(
    {
        "hand-out": views.hand_out,
        "stash-all": views.stash_all,
        "award": views.award,
        "rest": views.rest,
        "undo": views.undo,
        "redo": views.redo,
    }
)

urlpatterns = [
    path("encounters/<int:encounter_id>/recap/", views.show_recap, name="recap"),
    path("encounters/<int:encounter_id>/recap/reward/", reward, name="reward"),
]
