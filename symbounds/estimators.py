"""CONSTRUCT and SMOOTHLEARN as scikit-learn regressors."""
