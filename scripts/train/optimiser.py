"""SOAP (Vyas and others, 2024): RMSProp in the eigenbasis of each matrix's gradients.

It has no momentum. In self-play the opponent moves too, and momentum chases it round in circles.
"""

import numpy as np

_STEPS_A_BASIS = 40


class Optimiser:
    """For one matrix, which it changes in place."""

    def __init__(self, weights: np.ndarray) -> None:
        self._weights, self._steps, self._square = weights, 0, np.zeros_like(weights)
        self._covariances = [np.zeros((size, size), np.float32) for size in weights.shape]

    def climb(self, slope: np.ndarray, rate: float) -> None:
        self._steps += 1
        latest = slope @ slope.T, slope.T @ slope
        for covariance, new in zip(self._covariances, latest, strict=True):
            covariance += 0.01 * (new - covariance)
        if self._steps % _STEPS_A_BASIS == 0 or self._steps < 10:
            self._bases = [np.linalg.eigh(covariance)[1] for covariance in self._covariances]
        left, right = self._bases
        turned = left.T @ slope @ right
        self._square += 0.02 * (turned**2 - self._square)
        spread = np.sqrt(self._square / (1 - 0.98**self._steps)) + 1e-3
        self._weights += rate * (left @ (turned / spread) @ right.T)
