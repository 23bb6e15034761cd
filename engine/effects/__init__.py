"""The effects. Each acts on a rule's first sprite, and may use its second, the partner."""
