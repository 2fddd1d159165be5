"""Baccianella's multi-facet rating (2008) as scikit-learn estimators, and the experiments that it was judged by."""
