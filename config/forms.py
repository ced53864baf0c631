from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    """Draws `{{ form }}` in the site's own markup, each error beside its field."""

    form_template_name = "parts/form.html"
    field_template_name = "parts/field.html"
