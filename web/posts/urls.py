from django.urls import path

from web.posts import keepsake, views, writing

urlpatterns = [
    path("journal/", views.read_journal, name="journal"),
    path("journal/write/", writing.write_entry, name="write-entry"),
    path("journal/recap/", writing.write_recap, name="write-recap"),
    path("journal/handout/", writing.write_handout, name="write-handout"),
    path("journal/line/", writing.write_line, name="write-line"),
    path("journal/clear-tv/", views.clear_tv, name="clear-tv"),
    path("journal/<int:post_id>/", writing.edit_post, name="edit-post"),
    path("journal/<int:post_id>/delete/", views.delete_post, name="delete-post"),
    path("journal/<int:post_id>/show/", views.show_again, name="show-post"),
    path("journal/<int:post_id>/put-away/", views.put_away, name="put-away"),
    path("journal/<int:post_id>/picture/", views.show_picture, name="post-picture"),
    path("keepsake/<int:character_id>/", keepsake.save_keepsake, name="keepsake"),
]
