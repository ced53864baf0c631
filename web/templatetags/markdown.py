"""`{{ text|markdown }}`, which css/markdown.css styles."""

from django import template

from web.markdown import markdown

register = template.Library()
register.filter("markdown", markdown)
