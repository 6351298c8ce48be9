"""The three kinds of network, and their export for `cv2.dnn`.

All use only plain convolutions, additions and doublings, which every OpenCV runs quickly.
"""

from contextlib import ExitStack
from functools import partial
from itertools import chain, pairwise
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn
from torch.nn.functional import interpolate

from station.vision import marks
from tools.vision.markings import SYMBOLS

FEATURES = 128


def layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Module:
    padding = (kernel - stride + 1) // 2
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Finder(nn.Module):  # type: ignore[misc, unused-ignore]
    """For each 8-pixel square: is a piece centred here, exactly where, and how large (as a log)."""

    def __init__(self) -> None:
        super().__init__()
        self.to_8 = nn.Sequential(layer(3, 32, 4, 4), layer(32, 48, 2), layer(48, 48))
        self.to_16 = nn.Sequential(layer(48, 64, 2), layer(64, 64))
        self.to_32 = nn.Sequential(layer(64, 96, 2), layer(96, 96), layer(96, 64))
        self.back_to_16 = layer(64, 48)
        self.answer = nn.Sequential(layer(48, 32), nn.Conv2d(32, 4, 1))
        with torch.no_grad():
            self.answer[-1].bias.copy_(torch.tensor([-4.0, 0, 0, 0]))

    def forward(self, picture: Tensor) -> Tensor:
        fine = self.to_8(picture)
        middle = self.to_16(fine)
        middle = self.back_to_16(middle + interpolate(self.to_32(middle), scale_factor=2))
        return self.answer(fine + interpolate(middle, scale_factor=2))


class Faces(nn.Module):  # type: ignore[misc, unused-ignore]
    """For one crop: a score for each mark, the face's offset, size and lean, and its features."""

    def __init__(self) -> None:
        super().__init__()
        self.to_12 = nn.Sequential(layer(3, 32, 2, 4), layer(32, 48, 2))
        self.at_12 = nn.Sequential(layer(48, 48), layer(48, 48))
        self.to_6 = layer(48, 96, 2)
        self.at_6 = nn.Sequential(layer(96, 96), layer(96, 96))
        self.to_1 = nn.Sequential(layer(96, 128, 2), nn.Flatten(), nn.Linear(128 * 9, FEATURES))
        self.features = nn.Sequential(nn.BatchNorm1d(FEATURES), nn.ReLU())
        self.answer = nn.Linear(FEATURES, marks.MARKS + 5)
        # Naming the training logos makes the features tell apart logos that were never seen.
        self.emblems = nn.Linear(FEATURES, len(SYMBOLS))

    def forward(self, crops: Tensor) -> Tensor:
        seen = self.to_12(crops)
        seen = self.to_6(seen + self.at_12(seen))
        features = self.features(self.to_1(seen + self.at_6(seen)))
        return torch.cat([self.answer(features), features], dim=1)


class Polyhedra(nn.Module):  # type: ignore[misc, unused-ignore]
    """For one crop of a whole die: the scores and measures that `marks` lists.

    Its first eight layers are shaped like those of `Faces`, so that it can start from them.
    """

    def __init__(self) -> None:
        super().__init__()
        self.to_16 = nn.Sequential(layer(3, 32, 2, 4), layer(32, 48, 2))
        self.at_16 = nn.Sequential(layer(48, 48), layer(48, 48))
        self.to_8 = layer(48, 96, 2)
        self.at_8 = nn.Sequential(layer(96, 96), layer(96, 96))
        self.to_4 = layer(96, 128, 2)
        self.at_4 = nn.Sequential(layer(128, 128), layer(128, 128))
        self.to_1 = nn.Sequential(nn.Flatten(), nn.Linear(128 * 16, 192))
        self.features = nn.Sequential(nn.BatchNorm1d(192), nn.ReLU())
        self.answer = nn.Linear(192, len(marks.SHAPES) + len(marks.PRINTS) + marks.MEASURES)

    def forward(self, crops: Tensor) -> Tensor:
        seen = self.to_16(crops)
        seen = self.to_8(seen + self.at_16(seen))
        seen = self.to_4(seen + self.at_8(seen))
        return self.answer(self.features(self.to_1(seen + self.at_4(seen))))


def inherit(net: nn.Module, path: Path, sample: Tensor) -> None:
    """Start `net` from an exported network, for as many layers as have the same shape.

    Exporting folds each normalisation into its convolution. It is unfolded here, by setting it to
    undo itself on the `sample` batch.
    """
    stored = [
        [torch.tensor(numpy_helper.to_array(one)) for one in weight_and_bias]
        for weight_and_bias in _convolutions(onnx.load(path))
    ]
    layers = [
        pair for pair in pairwise([*net.modules(), nn.Identity()]) if isinstance(pair[0], nn.Conv2d)
    ]

    def unfold(bias: Tensor, norm: nn.Module, inputs: tuple[Tensor]) -> None:
        norm.weight.copy_((inputs[0].var(dim=(0, 2, 3)) + norm.eps).sqrt())
        norm.bias.copy_(inputs[0].mean(dim=(0, 2, 3)) + bias)

    with torch.no_grad(), ExitStack() as hooks:
        for (convolution, norm), (weight, bias) in zip(layers, stored, strict=False):
            if convolution.weight.shape != weight.shape:
                break
            convolution.weight.copy_(weight)
            if convolution.bias is None:
                hooks.enter_context(norm.register_forward_pre_hook(partial(unfold, bias)))
            else:
                convolution.bias.copy_(bias)
        net.train()(sample)
        for convolution, _ in layers:  # normalisation hides their scale, which sets the step size
            if convolution.bias is None:
                convolution.weight *= 1.5 / convolution.weight.flatten(1).norm(dim=1).mean()


def export(net: nn.Module, path: Path) -> None:
    side = {Faces: marks.CROP_PIXELS, Polyhedra: marks.WHOLE_DIE_PIXELS}.get(type(net), 224)
    free = {2: "height", 3: "width"} if isinstance(net, Finder) else {0: "batch"}
    torch.onnx.export(
        net.eval(),
        (torch.zeros(1, 3, side, side),),
        path,
        input_names=["picture"],
        output_names=["answer"],
        dynamic_axes={"picture": free, "answer": free},
        opset_version=13,
        dynamo=False,
    )


def meet_halfway(earlier: bytes, path: Path) -> None:
    """Average an exported network with the one that it inherited, so that it forgets less."""
    model = onnx.load(path)
    olds, news = (chain(*_convolutions(one)) for one in (onnx.load_from_string(earlier), model))
    for old, new in zip(olds, news, strict=True):
        mean = (numpy_helper.to_array(old) + numpy_helper.to_array(new)) / 2
        new.CopyFrom(numpy_helper.from_array(mean, new.name))
    onnx.save(model, path)


def _convolutions(model: onnx.ModelProto) -> list[list[onnx.TensorProto]]:
    arrays, nodes = {one.name: one for one in model.graph.initializer}, model.graph.node
    return [[arrays[name] for name in node.input[1:]] for node in nodes if node.op_type == "Conv"]
