"""One run of training, for any kind of network, on one core."""

import time
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from station.vision import marks
from tools.vision.batches import Diet, faces_batch, finder_batch
from tools.vision.luck import Luck
from tools.vision.nets import FEATURES, Faces, Polyhedra
from tools.vision.styles import NO_EMBLEM
from tools.vision.whole_dice import UNKNOWN, whole_dice_batch

WINDOWS_A_STEP = 24
CROPS_A_STEP = 128
WARM_UP_STEPS = 60
REPORT_EVERY = 250


def train(net: nn.Module, diet: Diet, luck: Luck, steps: int, rate: float, draft: Path) -> None:
    """`draft` keeps the weights as they go, and a stopped run goes on from it."""
    done = 0
    if draft.exists():
        done, weights = torch.load(draft)
        net.load_state_dict(weights)
        luck.seed(luck.random() + done)
    net.to(memory_format=torch.channels_last).train()
    learn = _learner(net)
    losses_of = {Faces: _faces_losses, Polyhedra: _polyhedra_losses}.get(type(net), _finder_losses)
    began, recent = time.process_time(), []
    for step in range(done + 1, steps + 1):
        losses = losses_of(net, luck, diet)
        losses.sum().backward()
        learn(rate * min((step - done) / WARM_UP_STEPS, 1, 0.01 + 1.4 * (1 - step / steps)))
        recent.append(losses.detach())
        if step % REPORT_EVERY == 0:
            means = " ".join(f"{loss:.4f}" for loss in torch.stack(recent).mean(dim=0))
            print(f"  {step}/{steps}  {time.process_time() - began:.0f} s  {means}", flush=True)
            recent.clear()
            torch.save((step, net.state_dict()), draft.with_suffix(".new"))
            draft.with_suffix(".new").replace(draft)
    net.eval()


def _learner(net: nn.Module) -> Callable[[float], None]:
    """Muon for the inner layers, since it needs far fewer steps; AdamW for the rest.

    Muon takes only matrices, so it is handed flat views of the convolutions' weights.
    """

    def flat(tensor: Tensor) -> Tensor:
        return tensor.permute(0, 2, 3, 1).reshape(len(tensor), -1) if tensor.ndim == 4 else tensor

    inner = [w for w in net.parameters() if w.ndim > 1 and len(w) >= 32 and w[0].numel() > 128]
    rest = [w for w in net.parameters() if all(w is not other for other in inner)]
    views = [flat(weight.detach()) for weight in inner]
    optimisers = [
        torch.optim.Muon(views, weight_decay=0.08, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, weight_decay=0.01, fused=True),
    ]

    def learn(rate: float) -> None:
        for view, weight in zip(views, inner, strict=True):
            view.grad = flat(weight.grad)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
        net.zero_grad()

    return learn


def _answer(net: nn.Module, pictures: object) -> Tensor:
    with torch.autocast("cpu", torch.bfloat16):
        return net(torch.from_numpy(pictures)).float()


def _finder_losses(net: nn.Module, luck: Luck, diet: Diet) -> Tensor:
    pictures, targets = finder_batch(luck, diet, WINDOWS_A_STEP)
    answer, target = _answer(net, pictures), torch.from_numpy(targets)
    nearness, weight = target[:, 0], target[:, 4]
    centres = functional.binary_cross_entropy_with_logits(answer[:, 0], nearness, reduction="none")
    shapes = functional.smooth_l1_loss(answer[:, 1:], target[:, 1:4], reduction="none", beta=0.1)
    losses = [(centres * weight).sum(), (shapes.sum(dim=1) * nearness * weight).sum() * 0.7]
    return torch.stack(losses) / (WINDOWS_A_STEP * 15)


def _faces_losses(net: nn.Module, luck: Luck, diet: Diet) -> Tensor:
    crops, targets = faces_batch(luck, diet, CROPS_A_STEP)
    scores, shape, features = _answer(net, crops).split([marks.MARKS, 5, FEATURES], dim=1)
    target = torch.from_numpy(targets)
    mark, emblem, true_shape = target[:, 0].long(), target[:, 1].long(), target[:, 2:]
    shapes = functional.smooth_l1_loss(shape, true_shape.nan_to_num(), reduction="none", beta=0.1)
    emblems = functional.cross_entropy(
        net.emblems(features), emblem, ignore_index=NO_EMBLEM, reduction="sum"
    )
    return torch.stack(
        [
            functional.cross_entropy(scores, mark, label_smoothing=0.002),
            (shapes * true_shape.isfinite()).mean() * 1.5,
            emblems / CROPS_A_STEP * 0.3,
        ]
    )


def _polyhedra_losses(net: nn.Module, luck: Luck, diet: Diet) -> Tensor:
    crops, targets = whole_dice_batch(luck, diet, CROPS_A_STEP)
    parts = [len(marks.SHAPES), len(marks.PRINTS), marks.MEASURES - 1, 1]
    shapes, prints, measures, on_top = _answer(net, crops).split(parts, dim=1)
    target = torch.from_numpy(targets)
    shape, text, known = target[:, 0].long(), target[:, 1].long(), target[:, 2:].isfinite()
    truth = target[:, 2:].nan_to_num()
    errors = functional.smooth_l1_loss(measures, truth[:, :-1], reduction="none", beta=0.1)
    tops = functional.binary_cross_entropy_with_logits(on_top[:, 0], truth[:, -1], reduction="none")
    return torch.stack(
        [
            functional.cross_entropy(shapes, shape, label_smoothing=0.002) * 0.6,
            functional.cross_entropy(prints, text, ignore_index=UNKNOWN, label_smoothing=0.002),
            (errors * known[:, :-1]).mean() * 2.5,
            (tops * known[:, -1]).mean() * 1.5,
        ]
    )
