// A layer's picture: what shows, what is framed, and which node lies under the pointer.
/* exported Stage */
'use strict';

class Stage {
    /**
     * @param {SVGSVGElement} picture
     * @param {CocosNode[]} nodes Parents before their children.
     * @param {Point} screen
     */
    constructor(picture, nodes, screen) {
        this.picture = picture;
        this.nodes = nodes;
        this.screen = screen;
        /** @type {Set<number>} The nodes that the toggles leave in the picture. */
        this.shown = new Set();
        const [width, height] = screen;
        this.content = svgEl('svg', { width, height });
        this.content.append(...picture.children);
        this.outlines = svgEl('path', { class: 'outlines' });
        this.hovered = svgEl('path', { class: 'hovered' });
        this.selected = svgEl('path', { class: 'selected' });
        const [backdrop, edge] = [
            svgEl('rect', { class: 'screen', width, height }),
            svgEl('rect', { class: 'edge', width, height }),
        ];
        picture.append(backdrop, this.content, edge, this.outlines, this.hovered, this.selected);
    }

    /** @param {CocosNode} node */
    isParked(node) {
        if (!node.corners) return false;
        const [left, top, right, bottom] = boundsOf(node.corners);
        return right < 0 || bottom < 0 || left >= this.screen[0] || top >= this.screen[1];
    }

    /**
     * @param {Toggles} toggles
     * @param {(node: CocosNode) => number} groupOf
     */
    apply(toggles, groupOf) {
        this.shown.clear();
        for (const node of this.nodes) {
            const isOn = (node.active || (toggles.hidden && !node.is_part)) && !toggles.groupsOff.has(groupOf(node));
            if (isOn && (node.parent === null || this.shown.has(node.parent))) this.shown.add(node.id);
        }
        for (const group of this.content.querySelectorAll('[data-node]')) {
            group.setAttribute('display', this.shown.has(Number(group.getAttribute('data-node'))) ? 'inline' : 'none');
        }
        const targets = this.targets();
        this.outlines.setAttribute('d', toggles.outlines ? targets.map(pathOf).join('') : '');
        const corners = toggles.parked ? targets.flatMap((node) => node.corners ?? []) : [];
        const [left, top, right, bottom] = boundsOf([[0, 0], this.screen, ...corners]);
        this.picture.setAttribute('viewBox', [left, top, right - left, bottom - top].join(' '));
        this.content.setAttribute('overflow', toggles.parked ? 'visible' : 'hidden');
    }

    /** What can be clicked, from the bottom up. Containers cover the whole screen, and cannot. */
    targets() {
        const parents = new Set(this.nodes.map((node) => node.parent));
        /** @param {CocosNode} node */
        const draws = (node) => node.components.some(({ name }) => name === 'cc.Sprite' || name === 'cc.Label');
        return this.nodes.filter(
            (node) =>
                this.shown.has(node.id) &&
                !node.is_part &&
                (node.object !== null || draws(node) || !parents.has(node.id)),
        );
    }

    /**
     * From the top down.
     * @param {MouseEvent} event
     */
    under(event) {
        const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
            this.picture.getScreenCTM()?.inverse(),
        );
        // A text may reach far past its object's box.
        const text = event.target instanceof Element ? event.target.closest('text') : null;
        const drawn = this.nodes.find(
            (node) => String(node.id) === text?.closest('[data-node]')?.getAttribute('data-node'),
        );
        const owner = drawn?.is_part ? drawn.parent : drawn?.id;
        return this.targets()
            .filter((node) => node.id === owner || holds(node.corners ?? [], [x, y]))
            .reverse();
    }

    /**
     * @param {'hovered' | 'selected'} mark
     * @param {CocosNode | undefined} node
     */
    mark(mark, node) {
        this[mark].setAttribute('d', node ? pathOf(node) : '');
    }
}

/** @param {CocosNode} node */
function pathOf({ corners }) {
    return corners ? `M${corners.join('L')}Z` : '';
}

/**
 * @param {Point[]} points
 * @returns {[left: number, top: number, right: number, bottom: number]}
 */
function boundsOf(points) {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const [x, y] of points) {
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
    }
    return [left, top, right, bottom];
}

/**
 * @param {Point[]} corners Of a convex shape.
 * @param {Point} point
 */
function holds(corners, [x, y]) {
    const sides = corners.map(([fromX, fromY], at) => {
        const [toX, toY] = corners[(at + 1) % corners.length] ?? [fromX, fromY];
        return Math.sign((toX - fromX) * (y - fromY) - (toY - fromY) * (x - fromX));
    });
    return sides.includes(1) !== sides.includes(-1);
}
