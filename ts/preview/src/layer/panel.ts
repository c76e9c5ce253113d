// What the side panel says of a layer, or of the selected node.

import type { EditCard, NodeCard, Problem } from '../../../types/rust.ts';
import { layerTitle } from '../data.ts';
import { counted, el } from '../dom.ts';
import { fieldCard, fieldGroups } from '../fields.ts';
import { editItem, problemItem } from '../items.ts';
import { sheetLink } from '../links.ts';
import type { LayerModel } from './model.ts';

export function describeLayer(model: LayerModel): HTMLElement[] {
    const { layer } = model;
    const facts = `${counted(layer.objects.length, 'object')} · ${layer.drawn?.prefab ?? ''}`;
    return [
        el('h2', {}, layerTitle(layer), el('small', {}, facts)),
        el(
            'p',
            'hint',
            'Click an object to see its legacy fields and its Cocos node. Alt-click reaches what lies under it.',
        ),
        notes(model, model.problems, layer.edits),
    ];
}

export function describeNode(model: LayerModel, node: NodeCard): HTMLElement[] {
    const [{ game }, object] = [model, model.objectOf(node)];
    const facts = el('small', {}, object ? `object ${object.id} · ${object.kind}` : 'node');
    const sheet =
        object && object.image !== 0 ? el('a', { href: sheetLink(game, object.image) }, `image ${object.image}`) : null;
    const legacy = object
        ? fieldCard({ title: 'Object', fields: model.legacy.get(object.id) ?? [] })
        : el('p', 'hint', 'No legacy object stands behind this node.');
    const parts = model.nodes.filter((part) => part.is_part && part.parent === node.id);
    const cards = el('div', 'cards', [node, ...parts].flatMap(fieldGroups).map(fieldCard));
    return [
        el('h2', {}, object?.name ?? node.name, facts, sheet),
        notes(model, model.problemsOf(node), model.editsOf(node)),
        el(
            'div',
            'sides',
            el('div', 'legacy', el('h3', {}, 'gameabc'), legacy),
            el('div', 'cocos', el('h3', {}, `Cocos Creator ${game.target}`), cards),
        ),
    ];
}

function notes({ game, layer }: LayerModel, problems: Problem[], edits: EditCard[]): HTMLElement {
    return el('ul', 'notes', problems.map(problemItem), ...edits.map((edit) => editItem({ game, layer, edit })));
}
