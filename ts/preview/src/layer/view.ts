// One layer: its tree, its picture, and the selected object's legacy fields with its Cocos node.

import type { GameCard, LayerCard, NodeCard } from '../../../types/rust.ts';
import { detailsOf, layerHolding, layerTitle, pictureOf } from '../data.ts';
import { el, emptyView } from '../dom.ts';
import { layerLink, nodeKey, nodeLink } from '../links.ts';
import { Camera, type Viewpoint } from './camera.ts';
import { LayerModel } from './model.ts';
import { describeLayer, describeNode } from './panel.ts';
import { splitter } from './splitter.ts';
import { Stage, type Toggles } from './stage.ts';
import { Tree } from './tree.ts';

/** Why a view is made: the reader went there, or what they have open has changed. */
export type Occasion = 'arrival' | 'rebuild';

export interface LayerAddress {
    layer: number;
    /** `object` with an id, or `node` with a key. */
    by: string | undefined;
    key: string | undefined;
}

// These outlive a rebuild. The groups and the viewpoint start afresh in another layer.
const toggles: Toggles = { hidden: false, parked: false, outlines: false, groupsOff: new Set() };
const viewpoint: Viewpoint = { zoom: 1, centre: [0, 0] };
let openLayer = '';
/** Says where the selected object came from, for as long as the address stays. */
let lastMove = { address: '', text: '' };

/** `isWanted` turns false once the reader has gone elsewhere. */
export async function layerView(
    game: GameCard,
    address: LayerAddress,
    occasion: Occasion,
    isWanted: () => boolean,
): Promise<HTMLElement> {
    const object = address.by === 'object' ? Number(address.key) : null;
    const holder = object === null ? undefined : layerHolding(game, object, address.layer);
    const layer = holder ?? game.layers.find(({ id }) => id === address.layer);
    if (!layer)
        return emptyView(
            object === null ? 'There is no such layer.' : `Object ${object} is gone, and so is its layer.`,
        );
    if (layer.drawn === null) return el('div', 'page', el('h1', {}, layerTitle(layer)), el('p', 'empty', layer.fault));
    const [picture, details] = await Promise.all([pictureOf(layer.drawn.picture), detailsOf(layer)]);
    if (!isWanted()) return el('div');

    if (layer.id !== address.layer) {
        const text = `Object ${String(object)} has moved here from layer ${address.layer}.`;
        lastMove = { address: layerLink(game, layer, object), text };
        history.replaceState(null, '', lastMove.address);
    }
    const isAnotherLayer = openLayer !== layerLink(game, layer);
    if (isAnotherLayer) {
        openLayer = layerLink(game, layer);
        toggles.groupsOff.clear();
        viewpoint.zoom = 1;
    }
    const model = new LayerModel(game, layer, details);
    const view = new LayerView(model, picture);
    const node = model.ownNodes.find((node) =>
        object === null ? nodeKey(node) === address.key : node.object === object,
    );
    if (node && (occasion === 'arrival' || isAnotherLayer)) view.reveal(node);
    view.select(node);
    if (!node && address.key !== undefined) view.tell(absence(object, holder));
    else if (location.hash === lastMove.address) view.tell(lastMove.text);
    return view.element;
}

function absence(object: number | null, holder: LayerCard | undefined): string {
    if (object === null) return 'The selected node is gone from the prefab.';
    return holder ? `Object ${object} has no node in this prefab.` : `Object ${object} is gone from the game.`;
}

class LayerView {
    readonly element: HTMLElement;
    private readonly stage: Stage;
    private readonly camera: Camera;
    private readonly tree: Tree;
    private readonly toolbar = el('div', 'toolbar');
    private readonly news = el('p', { className: 'notice', role: 'note', hidden: true });
    private readonly panel = el('section', { className: 'panel', id: 'panel' });
    private selected: NodeCard | undefined;
    private wasPickedByKey = false;

    constructor(
        private readonly model: LayerModel,
        picture: SVGSVGElement,
    ) {
        this.stage = new Stage(picture, model);
        this.camera = new Camera(picture, viewpoint);
        this.tree = new Tree(model, {
            onPick: (node, by) => {
                this.reveal(node);
                this.pick(node, by);
            },
            onHover: (node) => this.stage.mark('hovered', node),
        });
        const { fault } = model.layer;
        const staleness = fault !== null && el('p', 'notice', `This is the last good picture. ${fault}`);
        const side = el('aside', {}, this.chooser(), this.tree.element);
        this.element = el(
            'div',
            'layer',
            side,
            splitter(side, 'left', 'Width of the tree'),
            el('div', 'middle', staleness, this.news, this.toolbar, el('div', 'stage', picture), this.camera.controls),
            splitter(this.panel, 'right', 'Width of the fields'),
            this.panel,
        );

        picture.onmousemove = (event) => this.stage.mark('hovered', this.stage.under(event)[0]);
        picture.onmouseleave = () => this.stage.mark('hovered', undefined);
        picture.onclick = (event) => {
            if (this.camera.wasDragged) return;
            // A click with Alt goes one deeper.
            const stack = this.stage.under(event);
            const above = event.altKey && this.selected ? stack.indexOf(this.selected) : -1;
            this.pick(stack[(above + 1) % stack.length], 'click');
        };
        this.applyToggles();
    }

    /** Does whatever it takes to see the node. */
    reveal(node: NodeCard): void {
        for (const step of this.model.lineage(node)) {
            toggles.hidden ||= !step.active;
            toggles.groupsOff.delete(this.model.groupOf(step));
        }
        toggles.parked ||= this.model.isParked(node);
        this.applyToggles();
        if (node.corners) this.camera.bringIntoView(node.corners);
    }

    select(node: NodeCard | undefined): void {
        this.selected = node;
        this.stage.mark('selected', node);
        this.tree.select(node);
        this.panel.replaceChildren(...(node ? describeNode(this.model, node) : describeLayer(this.model)));
    }

    tell(text: string): void {
        this.news.textContent = text;
        this.news.hidden = text === '';
    }

    /** Selects as the reader asked, so that Back can undo it. A run of keys is one step. */
    private pick(node: NodeCard | undefined, by: 'click' | 'key'): void {
        const { game, layer } = this.model;
        const link = node ? nodeLink(game, layer, node) : layerLink(game, layer);
        if (link === location.hash || (by === 'key' && this.wasPickedByKey)) history.replaceState(null, '', link);
        else history.pushState(null, '', link);
        this.wasPickedByKey = by === 'key';
        this.tell('');
        this.select(node);
        if (node) this.tree.focus(node);
        this.panel.scrollTop = 0;
    }

    private chooser(): HTMLElement {
        const { game, layer } = this.model;
        const options = game.layers.map((other) =>
            el(
                'option',
                { value: layerLink(game, other), selected: other === layer },
                `${other.id}  ${layerTitle(other)}`,
            ),
        );
        const select = el('select', { ariaLabel: 'Layer' }, options);
        select.onchange = () => (location.hash = select.value);
        return select;
    }

    private applyToggles(): void {
        const [{ model }, { groupsOff }] = [this, toggles];
        this.camera.frame(this.stage.apply(toggles));
        this.tree.dimAllBut(this.stage.shown);

        const hidden = model.ownNodes.filter((node) => !node.active).length;
        const parked = model.ownNodes.filter((node) => model.isParked(node)).length;
        const groups = [...new Set(model.layer.objects.map(({ group }) => group))].filter((group) => group !== 0);
        groups.sort((a, b) => a - b);
        const groupToggle = (group: number): HTMLElement =>
            this.toggle(String(group), !groupsOff.has(group), (isOn) =>
                isOn ? groupsOff.delete(group) : groupsOff.add(group),
            );
        this.toolbar.replaceChildren(
            this.toggle(`Hidden ${hidden}`, toggles.hidden, (isOn) => (toggles.hidden = isOn)),
            this.toggle(`Off screen ${parked}`, toggles.parked, (isOn) => (toggles.parked = isOn)),
            this.toggle('Outlines', toggles.outlines, (isOn) => (toggles.outlines = isOn)),
            el('span', 'label', groups.length > 0 && 'Groups'),
            ...groups.map(groupToggle),
        );
    }

    private toggle(label: string, isOn: boolean, set: (isOn: boolean) => unknown): HTMLElement {
        const button = el('button', { className: 'chip', ariaPressed: String(isOn) }, label);
        button.onclick = () => {
            const place = [...this.toolbar.children].indexOf(button);
            set(!isOn);
            this.applyToggles();
            const successor = this.toolbar.children[place];
            if (successor instanceof HTMLElement) successor.focus();
        };
        return button;
    }
}
