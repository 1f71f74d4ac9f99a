"""The forms that all IRs share: kernels, runs, stages, decisions and check results."""
