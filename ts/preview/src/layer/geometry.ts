export type Point = [x: number, y: number];

export interface Bounds {
    left: number;
    top: number;
    right: number;
    bottom: number;
}

export function boundsOf(points: Point[]): Bounds {
    const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    for (const [x, y] of points) {
        bounds.left = Math.min(bounds.left, x);
        bounds.top = Math.min(bounds.top, y);
        bounds.right = Math.max(bounds.right, x);
        bounds.bottom = Math.max(bounds.bottom, y);
    }
    return bounds;
}

export function centreOf({ left, top, right, bottom }: Bounds): Point {
    return [(left + right) / 2, (top + bottom) / 2];
}

/** Whether the convex shape with these corners holds the point. */
export function holds(corners: Point[], [x, y]: Point): boolean {
    const sides = corners.map(([fromX, fromY], at) => {
        const [toX, toY] = corners[(at + 1) % corners.length] ?? [fromX, fromY];
        return Math.sign((toX - fromX) * (y - fromY) - (toY - fromY) * (x - fromX));
    });
    return sides.includes(1) !== sides.includes(-1);
}

/** Where the pointer is, in the picture's own coordinates. */
export function pointIn(picture: SVGSVGElement, event: MouseEvent): Point {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM()?.inverse());
    return [x, y];
}
