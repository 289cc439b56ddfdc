"""The Lemmas view: how the fixed-b SVM depends on b, and the net that this allows."""
