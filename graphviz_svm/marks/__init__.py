"""What a picture is made of, as frozen values that know no Qt.

A pane is a function from a frame and a `Context` to a `Picture`, whose marks say what is drawn, what it is called and
what a drag on it does. `layout.py` derives the legend, the labels' places and the hit tests from that one list.

- A mark with a `name` gets its entry in the legend, and its sentence for a screen reader.
- One with a `handle` gets its drag, cursor, hint, lock and keyboard stop. A gesture returns actions, such as `Edit`,
  and changes nothing itself.
- One with `layers`, or a style that is `.on(layer)`, gets its switch in the View menu, in lessons and in figures.
- One that is `screen_only` lies over the others, and is in no figure. Draw it from `context.scene`, which never waits
  for a solve.

Marks are in the scene's coordinates, which may be z-scores, and pixels need not be square. An `Axis` ticks in the
data's own units, `scene.units` converts a place for text, and `Mapping.run` and `foot` do geometry on the screen. A
`Label` or a `Card` finds a place clear of other labels and of points, and in a drag a label moves with what it names.
How a scene is shown, from its camera to its hidden layers, is one frozen `Display`, of which the workspace, a figure, a
slide and a lesson's step each have one.

A pane runs for every frame and every hover, so slow work belongs in the job, and what depends on the pixels goes in
`fitted(function, *arguments)`. Panes keep nothing: a mode or a record is the view's `State`, which its job can read in
`request_for`. The renderer keeps an image of each run of marks that has not changed, so list first what a drag leaves
alone, and move a chart's range in steps.

Plain words come first: add symbols and rarer marks only with `context.details`. Green is for what the student made,
blue for a trained SVM, dashed black for the widest line, a red ring for a mistake, and a hollow point for one that
takes no part. `roles.py` has them all.
"""
