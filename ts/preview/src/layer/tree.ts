// A layer's nodes as rows, which clicks and the arrow keys select.

import type { NodeCard } from '../../../types/rust.ts';
import { badge, el } from '../dom.ts';
import type { LayerModel } from './model.ts';

export interface TreeListener {
    onPick(node: NodeCard, by: 'click' | 'key'): void;
    onHover(node: NodeCard | undefined): void;
}

export class Tree {
    readonly element: HTMLElement;
    private readonly rows: Map<NodeCard, HTMLElement>;

    constructor(
        private readonly model: LayerModel,
        private readonly listener: TreeListener,
    ) {
        this.rows = new Map(model.ownNodes.map((node) => [node, this.row(node)]));
        this.element = el('div', { className: 'tree', id: 'tree', role: 'tree', ariaLabel: 'Nodes' }, [
            ...this.rows.values(),
        ]);
    }

    /** The Tab key stops at one row only: the selected one, or else the first. */
    select(selected: NodeCard | undefined): void {
        for (const [node, row] of this.rows) {
            row.ariaSelected = String(node === selected);
            row.tabIndex = node === (selected ?? this.model.ownNodes[0]) ? 0 : -1;
        }
    }

    focus(node: NodeCard): void {
        this.rows.get(node)?.focus({ preventScroll: true });
        this.rows.get(node)?.scrollIntoView({ block: 'nearest' });
    }

    dimAllBut(shown: Set<number>): void {
        for (const [node, row] of this.rows) row.classList.toggle('off', !shown.has(node.id));
    }

    private row(node: NodeCard): HTMLElement {
        const { model, listener } = this;
        const [object, [problem]] = [model.objectOf(node), model.problemsOf(node)];
        const row = el(
            'div',
            { className: `row is-${object?.kind ?? 'container'}`, role: 'treeitem', ariaLevel: String(node.depth + 1) },
            el('span', { className: 'name', title: node.name }, node.name),
            problem ? badge(problem.severity, problem.code) : null,
            model.editsOf(node).length > 0 && badge('edit', 'edited'),
            !node.active && badge('plain', 'hidden'),
            model.isParked(node) && badge('plain', 'parked'),
            el('span', 'id', object ? String(object.id) : ''),
        );
        row.style.paddingLeft = `${10 + Math.min(node.depth, 12) * 14}px`;
        row.onclick = () => listener.onPick(node, 'click');
        row.onmouseenter = () => listener.onHover(node);
        row.onmouseleave = () => listener.onHover(undefined);
        row.onkeydown = (event) => {
            // Alt or Cmd with an arrow is the browser's Back and Forward.
            const next = event.altKey || event.metaKey ? undefined : this.reachedBy(event.key, node);
            if (!next) return;
            event.preventDefault();
            listener.onPick(next, 'key');
        };
        return row;
    }

    private reachedBy(key: string, from: NodeCard): NodeCard | undefined {
        const nodes = this.model.ownNodes;
        switch (key) {
            case 'ArrowDown':
                return nodes[nodes.indexOf(from) + 1];
            case 'ArrowUp':
                return nodes[nodes.indexOf(from) - 1];
            case 'ArrowLeft':
                return this.model.lineage(from).find((above) => above !== from && !above.is_part);
            case 'ArrowRight':
                return nodes.find((node) => node.parent === from.id);
            case 'Home':
                return nodes[0];
            case 'End':
                return nodes.at(-1);
            case 'Enter':
            case ' ':
                return from;
            default:
                return undefined;
        }
    }
}
