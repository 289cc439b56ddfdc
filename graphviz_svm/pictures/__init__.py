"""The parts of pictures, and the sentences, that several views share. Like the views, they know no Qt.

- `svm.py` draws a sampled SVM. `ordinary.py`, here and in `scene` and `runtime`, has the one with class weights.
- `ground.py` has the axes and the ground for a `Scatter`, and a line's margin.
- `charts.py` has a chart's curves, bands, rug and labelled values.
- `readout.py`, `sentences.py` and `empty_states.py` have the words, and `context.notation` writes the numbers.
  `offer_example` is for points that cannot make a view's point.
- In `marks`, a `Timeline` is for what goes in steps, and `spotlight.py` lights up or picks a few points.
"""
