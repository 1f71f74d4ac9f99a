"""Questions that are answered from runs and stage views, whatever their IR."""
