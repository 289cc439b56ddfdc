"""This package holds the current scene with its undo history, and the background lanes. It has no widgets.

A view's `Scheduler` runs its job on a `Lane`. The job has only its `Request`, which is `quick` during a gesture, and a
`JobContext`. It yields frames of rising `Quality`, and `sketch.py` makes those that stand in for slow ones.

- A new scene cancels the job, but in a drag only after its first frame, because cancelling on every mouse move would
  show nothing. A hidden view's lane is idle.
- All slow work goes through the context's cache, and a job's first frame has all that the cache has. Then a job that
  runs again for another layout repeats nothing, which `tests/runtime/test_scheduler.py` checks for every view.
- A drag samples its fields at half the resolution, which moves a boundary by under half a pixel. A narrow RBF kernel
  keeps the full grid.
- For a scene's SVM, use `context.solve` with `scene.training.problem()`, or `fits.py`. Take its mistakes, support
  vectors and margin from the `Solution`, with no threshold of your own.
- `svm_picture` samples an SVM, and is empty and `too_narrow` where no grid would do. With a grid of your own, ask
  `narrowness.resolves`, and give `contours.lines` the function's `rounding_of`.
- A two-class SVM sees `scene.sample`, `points.rows`, `points.labels` and `scene.side_names`, which follow the chosen
  `points.pairing`. `points.classes` indexes all the `class_names`.
- An experiment needs `TrialSettings` in the declaration and `plan_of` in the job. It has a lane of its own and a seed
  for each trial, and pauses during a drag.
"""
