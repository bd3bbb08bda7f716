"""The values of functions on a sample, and how a cover carries over to their images."""

from collections.abc import Callable

from sympy import Expr

from symbounds.calculus import Fact, Functions, Inference, assumption, index, m, mean, sequence

from ..definitions import N, epsilon

i = index("i", size=m)
f_i, g_i = sequence("f")(i), sequence("g")(i)


@assumption("range of values")
def in_range(family: Functions, *values: Expr) -> Inference:
    """The functions of a class, and the observed values, lie in the range of the class. So do the
    elements of a cover, since clipping them to it leaves a cover."""
    return Inference([abs(value) <= family.high for value in values])


@assumption("image of a cover")
def image_of_cover(
    images: Functions, image: Callable[[Expr], Expr], slope: Expr, close: Fact
) -> Inference:
    """If a map stretches l1 distances on a sample by a factor of at most L, then it takes an
    epsilon/L-cover of a class to an epsilon-cover of the image of that class."""
    stretches = mean(i, abs(image(f_i) - image(g_i))) <= slope * mean(i, abs(f_i - g_i))
    covers = N(epsilon, images, m) <= N(epsilon / slope, images.root, m)
    return Inference([covers], [stretches, slope > 0])
