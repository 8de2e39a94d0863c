"""Smoothers. Each turns one set of counts into `Shares`, and `interpolate` turns those into a model."""
