"""The rules, with a folder for each chapter. The modules here serve them all, or close the round."""
