// Points, boxes and affine maps. Legacy space has its origin at the screen's top left, and y down.

export interface Point {
    x: number;
    y: number;
}

export interface Size {
    width: number;
    height: number;
}

export interface Box extends Point {
    w: number;
    h: number;
}

/** As a canvas has it: x' = a x + c y + e, and y' = b x + d y + f. */
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
export const ORIGIN: Point = { x: 0, y: 0 };
export const RADIANS_PER_DEGREE = Math.PI / 180;

/** Applies `inner` first. */
export function compose(outer: Matrix, inner: Matrix): Matrix {
    const a = outer[0];
    const b = outer[1];
    const c = outer[2];
    const d = outer[3];
    return [
        a * inner[0] + c * inner[1],
        b * inner[0] + d * inner[1],
        a * inner[2] + c * inner[3],
        b * inner[2] + d * inner[3],
        a * inner[4] + c * inner[5] + outer[4],
        b * inner[4] + d * inner[5] + outer[5],
    ];
}

export function invert(m: Matrix): Matrix {
    const determinant = m[0] * m[3] - m[1] * m[2];
    const a = m[3] / determinant;
    const b = -m[1] / determinant;
    const c = -m[2] / determinant;
    const d = m[0] / determinant;
    return [a, b, c, d, -a * m[4] - c * m[5], -b * m[4] - d * m[5]];
}

export function apply(m: Matrix, x: number, y: number): Point {
    return { x: m[0] * x + m[2] * y + m[4], y: m[1] * x + m[3] * y + m[5] };
}

export function translation(x: number, y: number): Matrix {
    return [1, 0, 0, 1, x, y];
}

/** Scales, then turns from the x axis towards the y axis, then moves. */
export function transformation(x: number, y: number, degrees: number, scaleX: number, scaleY: number): Matrix {
    const cos = Math.cos(degrees * RADIANS_PER_DEGREE);
    const sin = Math.sin(degrees * RADIANS_PER_DEGREE);
    return [cos * scaleX, sin * scaleX, -sin * scaleY, cos * scaleY, x, y];
}

/** A legacy corner, from a box's top left: 1 to 4 clockwise from there, 5 the centre with halves truncated. */
export function cornerOf(box: Box, corner: number): Point {
    if (corner === 5) return { x: Math.trunc(box.w / 2), y: Math.trunc(box.h / 2) };
    return { x: corner === 2 || corner === 3 ? box.w : 0, y: corner === 3 || corner === 4 ? box.h : 0 };
}

/** Old scripts compare with `==`, so 99.99999999 must read as 100, and -0 as 0. */
export function withoutNoise(value: number): number {
    return Math.round(value * 1000) / 1000 + 0;
}
