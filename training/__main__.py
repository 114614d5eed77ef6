"""`python -m training`: draw examples, fit the network, and write its weights."""

from __future__ import annotations

import copy
import io
from collections.abc import Iterator
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from torch import nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from bridges_sat.vision import model
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.model import LABELS, NOTHING, STRIDES, normalised
from training.examples import examples

CHANNELS = (1, 16, 32, 48, 64)
KERNELS = (5, 3, 3, 3)
HIDDEN = 128
BATCH = 128


@click.command()
@click.option("--seed", default=0, show_default=True)
@click.option("--scenes", default=11_000, show_default=True)
@click.option("--epochs", default=6, show_default=True)
@click.option("--rate", default=4e-3, show_default=True, help="The peak learning rate.")
@click.option("--start", type=Path, help="Weights to go on from, instead of random ones.")
@click.option("--keep", type=Path, help="An .npz file that keeps the examples for the next run.")
@click.option("--out", type=Path, default=Path(model.__file__).with_name("digits.npz"))
def main(
    seed: int,
    scenes: int,
    epochs: int,
    rate: float,
    start: Path | None,
    keep: Path | None,
    out: Path,
) -> None:
    """Train the digit model, on one core. The weights are written after each epoch."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    if keep and keep.exists():
        views, labels, errors = np.load(keep).values()
    else:
        views, labels, errors = examples(scenes, seed)
        if keep:
            np.savez(keep, views, labels, errors)
    click.echo(f"{len(views):,} examples")
    network = _trained(start) if start else _network()
    targets = torch.from_numpy(labels), torch.from_numpy(errors)
    for wrong in _fit(network, views, *targets, epochs, rate):
        click.echo(f"{wrong:.2%} wrong")
        packed = io.BytesIO()
        np.savez_compressed(packed, **_weights(network))
        out.write_bytes(packed.getvalue())


def _network() -> nn.Sequential:
    layers: list[nn.Module] = []
    for ins, outs, size, stride in zip(CHANNELS, CHANNELS[1:], KERNELS, STRIDES, strict=False):
        convolution = nn.Conv2d(ins, outs, size, stride, size // 2, bias=False)
        layers += [convolution, nn.BatchNorm2d(outs), nn.ReLU(inplace=True)]
    layers += [nn.Flatten(), nn.Linear(16 * CHANNELS[-1], HIDDEN), nn.ReLU()]
    return nn.Sequential(*layers, nn.Linear(HIDDEN, LABELS + 3)).to(
        memory_format=torch.channels_last
    )


def _trained(path: Path) -> nn.Sequential:
    """The reverse of `_weights`. The normalisation stays folded in."""
    stored = {name: torch.from_numpy(value).float() for name, value in np.load(path).items()}
    network = _network()
    for number in range(len(STRIDES)):
        convolution, network[3 * number + 1] = network[3 * number], nn.Identity()
        convolution.weight.data[:] = stored[f"kernel{number}"].permute(3, 2, 0, 1)
        convolution.bias = nn.Parameter(stored[f"bias{number}"])
    hidden, output = network[-3], network[-1]
    hidden.weight.data[:] = (
        stored["hidden"].reshape(4, 4, -1, HIDDEN).permute(3, 2, 0, 1).flatten(1)
    )
    hidden.bias.data[:] = stored["hidden_bias"]
    output.weight.data[:], output.bias.data[:] = stored["output"].T, stored["output_bias"]
    return network


def _fit(
    network: nn.Sequential,
    views: Array,
    labels: torch.Tensor,
    errors: torch.Tensor,
    epochs: int,
    rate: float,
) -> Iterator[float]:
    """Yields the share of wrong labels after each epoch."""
    steps = len(views) // BATCH
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, epochs * steps, pct_start=0.15)
    for _ in range(epochs):
        wrong = 0
        for batch in torch.randperm(len(views))[: steps * BATCH].view(steps, BATCH):
            outputs = network(torch.from_numpy(normalised(views[batch.numpy()]))[:, None])
            scores, wanted = outputs[:, :LABELS], labels[batch]
            off = (outputs[:, LABELS:] - errors[batch]).abs().sum(dim=1) * (wanted != NOTHING)
            optimiser.zero_grad()
            (nn.functional.cross_entropy(scores, wanted) + off.mean()).backward()
            optimiser.step()
            schedule.step()
            wrong += int((scores.argmax(dim=1) != wanted).sum())
        yield wrong / steps / BATCH


def _weights(network: nn.Sequential) -> dict[str, Array]:
    """As `model._forward` takes them: with channels last, and the normalisation folded in."""
    weights = {}
    for number in range(len(STRIDES)):
        fused, normalisation = copy.deepcopy(network[3 * number : 3 * number + 2]).eval()
        if isinstance(normalisation, nn.BatchNorm2d):
            fused = fuse_conv_bn_eval(fused, normalisation)
        weights[f"kernel{number}"] = fused.weight.permute(2, 3, 1, 0)
        weights[f"bias{number}"] = fused.bias
    hidden, output = network[-3], network[-1]
    weights["hidden"] = hidden.weight.view(HIDDEN, -1, 4, 4).permute(2, 3, 1, 0).reshape(-1, HIDDEN)
    weights |= {"hidden_bias": hidden.bias, "output": output.weight.T, "output_bias": output.bias}
    return {name: value.detach().numpy().astype(np.float16) for name, value in weights.items()}


if __name__ == "__main__":
    main()
