"""Pages that show a form and take it back at the same address."""

from django.http import HttpRequest, QueryDict
from django.views.decorators.http import require_http_methods

form_page = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data. An empty POST is still a POST, and gets its errors."""
    return request.POST if request.method == "POST" else None
