"""The trains and the incident of `trax demo`, and the synthetic history of `trax seed`."""
