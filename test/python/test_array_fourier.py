"""The array builder's Fourier transforms, against NumPy's in f64."""

import numpy as np
import pytest
from test_array_builder import build, floats

import tensorc
from tensorc.frontends import arrays as ar

# One table, small factors, a prime that is too large for a stage, and such a prime among other factors.
LENGTHS = [1, 37, 360, 1024, 67, 404]


def transform(shape, make=tensorc.interpret, **options):
    def function(real, imag):
        return ar.dft(real, imag, 0, real.shape[0], **options)

    return make(build(function, (ar.F32, shape), (ar.F32, shape)))["main"]


def assert_transforms(function, length, reference):
    real, imag = floats(2, length, 3)
    found, expected = function(real, imag), reference(real + 1j * imag.astype(np.float64), axis=0)
    np.testing.assert_allclose(found[0] + 1j * found[1], expected, rtol=0, atol=1e-12)


@pytest.mark.parametrize("length", LENGTHS)
def test_static_lengths(length):
    assert_transforms(transform([length, 3]), length, np.fft.fft)


def test_one_program_takes_every_length():
    function = transform([None, 3], is_inverse=True)
    for length in LENGTHS:
        assert_transforms(function, length, lambda x, axis: np.fft.ifft(x, axis=axis, norm="forward"))
    with pytest.raises(tensorc.Error, match="length of a Fourier transform"):
        function(floats(0, 3), floats(0, 3))


def test_compiled_stages():
    assert_transforms(transform([200, 3], tensorc.compile), 200, np.fft.fft)


@pytest.mark.parametrize("length", [20, 75, 134])
def test_one_side_of_a_real_signal(length):
    def there_and_back(x):
        real, imag = ar.dft(x, None, -1, length, is_onesided=True)
        return real, imag, ar.inverse_real_dft(real, imag, -1, length)

    x = floats(2, length)
    real, imag, back = tensorc.interpret(build(there_and_back, (ar.F32, x.shape)))["main"](x)
    np.testing.assert_allclose(real + 1j * imag, np.fft.rfft(x.astype(np.float64)), rtol=0, atol=1e-12)
    np.testing.assert_allclose(back / length, x, rtol=0, atol=1e-12)


def test_a_long_prime_takes_only_short_sums():
    module = build(lambda x: ar.dft(x, None, 0, 1000003), (ar.F32, [1000003]))
    generics = [op for op in module.walk() if op.name == "linalg.generic"]
    assert max(op.static_extents[loop] for op in generics for loop in op.reduction_loops) <= 64
    assert len(generics) < 100
