"""`{% fragment "belongings/lot" lot=lot %}` draws one of the live screens' fragments in a page."""

from django import template

from web.render_cache import draw_uncached

register = template.Library()
register.simple_tag(draw_uncached, name="fragment")
