"""`graphviz-svm export` writes a figure, an animation, a table or a script, with no window."""

import argparse
import os
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import numpy as np
from threadpoolctl import threadpool_limits

from graphviz_svm.cli import data_options, display
from graphviz_svm.export import figures, variables
from graphviz_svm.export.figures import Figure, OwnAxis, SceneSnapshot, Size
from graphviz_svm.export.points_csv import NO_RESULTS, points_csv
from graphviz_svm.export.script import save_script
from graphviz_svm.files.from_data import scene_from_classes, scene_from_data
from graphviz_svm.files.scenes import is_scene_file
from graphviz_svm.files.tables import MulticlassDataset
from graphviz_svm.lessons.sniff import is_lesson_file
from graphviz_svm.model.multiclass import Pairing
from graphviz_svm.model.svm.kernels import RBF, Polynomial
from graphviz_svm.model.svm.preparation import Preparation
from graphviz_svm.model.svm.solve import solve
from graphviz_svm.scene import edits, units
from graphviz_svm.scene.classes import SCHEME
from graphviz_svm.scene.layers import LAYERS
from graphviz_svm.scene.ordinary import is_weighted
from graphviz_svm.scene.saved import Aspect
from graphviz_svm.scene.scene import BOTH_CLASSES, MAX_SCENE_DEGREE, STRENGTH_RANGE, Model, Scene
from graphviz_svm.views import VIEWS, all_layers, classes, optional_layers, view_of

if TYPE_CHECKING:
    from graphviz_svm.export.maker import FigureMaker

_OF_FIGURES = (
    *("size", "title", "no_caption", "no_settings", "hide", "show", "compare", "range", "aspect"),
    *("xlabel", "ylabel", "xlim", "ylim", "point_scale", "font_scale"),
)
_ENDINGS = ", ".join(f".{name}" for name in figures.FORMATS)


def add_parser(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser(
        "export",
        help="write a figure, an animation, a table or a script",
        description="Write a figure, an animation, a web page, a table of the points or a Python script. Needs no "
        "display. A data file gives the SVM that 'solve' gives; a scene keeps its own model, but for the options "
        "given.",
        allow_abbrev=False,
    )
    parser.add_argument("file", type=Path, metavar="FILE", help="a scene, slides, or any data file that 'solve' reads")
    parser.add_argument("--output", type=Path, required=True, metavar="PATH", help=f"ending in one of {_ENDINGS}")
    parser.add_argument(
        "--view",
        choices=figures.view_names(),
        metavar="VIEW",
        help="a whole view, or one of its panes (default explore; lift for --animate lift; classes for --multiclass): "
        + "; ".join(f"{name} ({', '.join(view.pane_names)})" for name, view in VIEWS.items()),
    )
    parser.add_argument(
        "--size", type=_size, metavar="WxH", help="in pixels (default 1920x1080; GIF 960x540; HTML 1600x900)"
    )
    parser.add_argument(
        "--animate",
        choices=list(figures.MOTIONS),
        help="what moves in a GIF or on a web page: the ground, b, C, gamma or the lift (default: the first that "
        "the view and the data allow)",
    )
    parser.add_argument("--range", metavar="FROM,TO", help="the ends of an animation over C or gamma")
    parser.add_argument(
        "--compare",
        metavar="SETTING[=VALUE,...]",
        help=f"draw one pane at 2 to {variables.MOST_VALUES} values side by side, as in C=0.1,1,10, or with spaces "
        "between them; a setting alone takes values that suit the data. The kernel takes linear, poly or rbf, and "
        "standardise no or yes; the weight can be balanced, and b best. The settings are "
        + ", ".join(variables.VARIABLES),
    )
    parser.add_argument(
        "--aspect",
        choices=get_args(Aspect),
        help="equal keeps the SVM's angles, and with fit each axis fits its points (default: a scene's own, or auto, "
        "which fits only if the points would be squashed)",
    )
    parser.add_argument("--title", metavar="TEXT", help='your own title, with any $formulas$, or "" for none at all')
    for axis in "xy":
        parser.add_argument(f"--{axis}label", metavar="TEXT", help=f"your own name for the {axis} axis, as a title")
        parser.add_argument(f"--{axis}lim", metavar="FROM,TO", help=f"the ends of the {axis} axis, in its ticks' units")
    for option, what, (low, high) in (
        ("--point-scale", "the points", figures.POINT_SCALES),
        ("--font-scale", "the type and the lines", figures.FONT_SCALES),
    ):
        parser.add_argument(
            option, type=float, metavar="FACTOR", help=f"make {what} {low:g} to {high:g} times their usual size"
        )
    parser.add_argument("--no-caption", action="store_true", help="leave out the sentence above each picture")
    parser.add_argument("--no-settings", action="store_true", help="leave out the line that states the model")
    for option, does in (
        ("--hide", f"leave out: {', '.join(all_layers())}"),
        ("--show", "put in, though they are off"),
    ):
        parser.add_argument(
            option, type=_layers, action="extend", default=[], metavar="LAYER,...", help=f"layers to {does}"
        )
    data_options.add_data_options(parser)
    data_options.add_model_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    """Raise `ValueError` for bad input, and `DisplayError` if Qt is needed and cannot start."""
    if is_lesson_file(args.file):
        return _export_slides(args)
    args.view = args.view or _usual_view(args)
    figure = _figure(args)
    if args.multiclass and figure is None:
        raise ValueError("--multiclass is for figures here. For the numbers, give it to solve, with --json.")
    if args.multiclass and not view_of(args.view).all_classes:
        raise ValueError(f"The view “{args.view}” has two classes. Leave out --multiclass, or --view.")
    _check_output(args.output, args.file)
    if figure is not None and args.class_weight and not view_of(args.view).ordinary:
        raise ValueError(f"The view “{args.view}” assumes equal weights, as the papers do. Leave out --class-weight.")
    snapshot = _saved_snapshot(args) if is_scene_file(args.file) else SceneSnapshot(_data_scene(args), weighted=True)
    if args.aspect:
        snapshot = snapshot.displayed(aspect=args.aspect)
    if figure is not None:
        figures.write(args.output, _made(lambda maker: maker.file(snapshot, figure)))
        return 0
    svms = snapshot.svms()
    if figures.format_of(args.output) == "py":
        if table := save_script(args.output, snapshot.scene, svms):
            print(f"The script reads its points from “{table.name}”, beside it.")
        return 0
    figures.write(args.output, points_csv(snapshot.scene, svms))
    if svms is None or svms.solved is None:
        print(NO_RESULTS)
    return 0


def scene_to_show(args: argparse.Namespace) -> Scene:
    """Return a data file's scene for the window, and settle `args.view`. Options that only a figure has are refused."""
    if given := _given(args, [name for name in (*_OF_FIGURES, "animate") if name != "aspect"]):
        raise ValueError(f"{given} is for figures, not for the window.")
    args.view = args.view or _usual_view(args)
    return _data_scene(args)


def _usual_view(args: argparse.Namespace) -> str:
    return classes.VIEW.name if args.multiclass else figures.view_for(args.animate)


def _export_slides(args: argparse.Namespace) -> int:
    from graphviz_svm.lessons.opening import open_lesson

    _check_output(args.output, args.file)
    lesson = open_lesson(args.file)
    if not lesson.table.get("slides"):
        raise ValueError(f"“{args.file}” is a lesson. Only scenes, data files and slides can be exported.")
    if (format_ := figures.format_of(args.output)) not in ("pdf", "html"):
        raise ValueError("Slides are exported as one PDF or one web page, so --output must end in .pdf or .html.")
    if given := _given(args, [name for name in vars(args) if name not in ("file", "output", "run")]):
        raise ValueError(f"Slides are exported as they are. Leave out {given}.")

    def document(maker: "FigureMaker") -> bytes:
        from graphviz_svm.window.slides.deck import deck_of
        from graphviz_svm.window.slides.pages import DECK_FORMATS, SlideTemplate

        deck = deck_of(lesson)
        for number, slide in enumerate(deck, 1):
            if fault := SlideTemplate(slide, number).fault():
                print(f"Slide {number}: {fault}", file=sys.stderr)
        return DECK_FORMATS[format_](deck, lesson.title, maker)

    figures.write(args.output, _made(document))
    return 0


def _size(text: str) -> Size:
    if (match := re.fullmatch(r"([0-9]{1,9}) ?[xX×] ?([0-9]{1,9})", text)) is None:
        raise argparse.ArgumentTypeError(f"needs a width and a height such as 1920x1080, not {text!r}")
    return Size(int(match[1]), int(match[2]))


def _figure(args: argparse.Namespace) -> Figure | None:
    """Return the figure that the options ask for, or None for a table or a script."""
    format_ = figures.format_of(args.output)
    if format_ not in figures.FORMATS:
        raise ValueError(f"--output must end in one of {_ENDINGS}.")
    if args.animate and format_ not in ("gif", "html"):
        raise ValueError("--animate needs an --output that ends in .gif or .html.")
    if format_ in figures.TEXT_FORMATS:
        if given := _given(args, _OF_FIGURES):
            raise ValueError(f"{given} is for figures, not for a .{format_} file.")
        return None
    if both := set(args.hide) & set(args.show):
        raise ValueError(f"The layer “{min(both)}” is in both --hide and --show.")
    if not_drawn := sorted(set(args.show) - {*LAYERS, *optional_layers(args.view)}):
        owner = next(view for view in VIEWS if not_drawn[0] in optional_layers(view))
        raise ValueError(f"Only --view {owner} has the layer “{not_drawn[0]}”.")
    compared, values = _varied(args)
    figure = Figure(
        args.view,
        format_,
        args.size or figures.usual_size(format_, (len(values) or 3) if compared else 1),
        args.animate,
        title=args.title,
        caption=not args.no_caption,
        settings=not args.no_settings,
        hide=frozenset(args.hide),
        show=frozenset(args.show),
        compared=compared,
        values=values,
        x=OwnAxis(args.xlabel or "", variables.parse_limits(args.xlim or "")),
        y=OwnAxis(args.ylabel or "", variables.parse_limits(args.ylim or "")),
        point_scale=1.0 if args.point_scale is None else args.point_scale,
        font_scale=1.0 if args.font_scale is None else args.font_scale,
    )
    figure.check()
    return figure


def _given(args: argparse.Namespace, names: Iterable[str]) -> str:
    """Return the first of these options that the user has given, or ""."""
    given = (
        name for name in names if (value := getattr(args, name)) is not None and value is not False and value != []
    )
    return next((f"--{name.replace('_', '-')}" for name in given), "")


def _layers(text: str) -> list[str]:
    names = [name.strip().lower() for name in text.split(",") if name.strip()]
    if unknown := [name for name in names if name not in all_layers()]:
        raise argparse.ArgumentTypeError(f"there is no layer {unknown[0]!r}. Choose from {', '.join(all_layers())}")
    return names


def _varied(args: argparse.Namespace) -> tuple[str, tuple[figures.Value, ...]]:
    """Return the variable that is compared, if any, and the values of that or of the animation."""
    if args.range is not None:
        if args.animate not in ("C", "gamma") or args.compare:
            raise ValueError("--range goes with --animate C or --animate gamma only.")
        return "", variables.parse_values(variables.VARIABLES[args.animate], args.range)
    if args.compare is None:
        return "", ()
    name, _, values = args.compare.partition("=")
    variable = {key.lower(): each for key, each in variables.VARIABLES.items()}.get(name.strip().lower())
    if variable is None:
        raise ValueError(f"--compare takes one of {', '.join(variables.VARIABLES)}, as in C=0.1,1,10.")
    return variable.name, variables.parse_values(variable, values)


def _check_output(output: Path, source: Path) -> None:
    """Check the path before the work, which can be long. `os.path` answers False where `Path` would raise."""
    if not os.path.isdir(output.parent):
        raise ValueError(f"There is no folder “{output.parent}”.")
    if os.path.exists(output) and os.path.exists(source) and output.samefile(source):
        raise ValueError(f"--output would overwrite “{source}”, which is being read. Choose another name.")


def _saved_snapshot(args: argparse.Namespace) -> SceneSnapshot:
    saved = data_options.load_saved(args.file, args)
    scene, view = saved
    if figures.format_of(args.output) in figures.TEXT_FORMATS:
        scene = data_options.as_shown(scene, args.view if view_of(args.view).ordinary else view.tab, args)
        return SceneSnapshot(_with_options(scene, args), weighted=True)
    scene = _with_options(scene, args)
    snapshot = SceneSnapshot(scene, replace(view, more=True, details=True))
    if args.standardise:  # The saved camera is in the old units.
        return snapshot.displayed(camera=None, offsets=None)
    # The saved range of b was chosen for the saved model.
    return snapshot if scene.model == saved.scene.model else snapshot.displayed(offsets=None)


def _data_scene(args: argparse.Namespace) -> Scene:
    """Return a scene with the SVM of `solve`: the same defaults, x measured from 0, and the best b unless given."""
    data_options.kernel_from(args)  # refuses before the file is read
    data = data_options.load_drawable(args.file, args)
    if isinstance(data, MulticlassDataset):
        # Against the rest every point takes part, so that λ and gamma by scale are those of all the points.
        scene = scene_from_classes(data, Pairing(None, 1) if data.class_names[2:] else BOTH_CLASSES, args.file.name)
    else:
        scene = scene_from_data(data, args.file.name)
    if args.standardise and not args.pca and np.ptp(data.X, axis=0).any():
        scene = units.standardise(scene)
    scene = _with_options(replace(scene, origin=(0.0, 0.0), model=Model()), args)
    if args.offset is not None or is_weighted(scene):
        return scene
    if figures.format_of(args.output) not in figures.TEXT_FORMATS:
        return edits.with_best_offset(scene)  # which stays the best as C or the kernel varies
    standard = solve(*scene.sample, scene.model.kernel, 0.0 if scene.model.hard else scene.lam)
    return edits.with_model(scene, offset=standard.offset) if standard.status == "optimal" else scene


def _with_options(scene: Scene, args: argparse.Namespace) -> Scene:
    if args.multiclass:
        scene = SCHEME.set(scene, args.multiclass)
    model = replace(scene.model, kernel_name=args.kernel or scene.model.kernel_name)
    model = replace(model, class_weight=args.class_weight or model.class_weight)
    kernel = data_options.kernel_from(args, model.kernel)
    if args.gamma == "scale" and scene.count:
        origin = 0.0 if view_of(args.view).ordinary else scene.origin_place
        kernel = Preparation(gamma_by_scale=True).kernel(kernel, scene.sample[0] - origin)
    if isinstance(kernel, Polynomial):
        if kernel.degree > MAX_SCENE_DEGREE:
            raise ValueError(f"--degree can be at most {MAX_SCENE_DEGREE} here.")
        model = replace(model, degree=kernel.degree, poly_gamma=kernel.gamma, coef0=kernel.coef0)
    elif isinstance(kernel, RBF):
        model = replace(model, rbf_gamma=kernel.gamma)
    if args.hard or args.lam == 0:
        model = replace(model, hard=True)
    elif strength := args.lam or args.C:
        model = replace(model, hard=False, strength_name="lambda" if args.lam else "C", strength=strength)
        if not STRENGTH_RANGE[0] <= strength <= STRENGTH_RANGE[1]:
            raise ValueError("--{} must be from {:g} to {:g} here.".format(model.strength_name, *STRENGTH_RANGE))
    return edits.with_model(replace(scene, model=model), offset=data_options.offset_from(args, model.offset))


def _made(work: Callable[["FigureMaker"], bytes]) -> bytes:
    if sys.platform == "win32":
        # Windows' own platform always starts. The offscreen one must be told where the fonts for other scripts are.
        os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%SystemRoot%\Fonts"))
    else:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        os.environ.pop("QT_QPA_PLATFORMTHEME", None)  # GTK's ends the process if it finds no display
    display.start_qt()
    from graphviz_svm.export.headless import run_headless

    with threadpool_limits(1):  # BLAS threads that wait for each other take a third of the time
        return run_headless(work)
