// Keeps one object's node and its actor in step, in both directions.

import * as cocos from '../engine';
import { Actor, ActorKind, Aspect, Mirror } from '../model/actor';
import { parseColor } from '../model/color';
import { Box } from '../model/geometry';
import { componentClasses, componentOf, ObjectFields } from './fields';
import { Gallery, Imagery } from './imagery';
import { growPart, Lettering } from './lettering';
import { addLegacyHolder, addOwnChild, addSprite, discard, isInScene, isOwn, ownName, screens } from './nodes';
import { boxOf, setActive, setPosition } from './nodes';
import { Placement } from './placement';

/** What a mirror needs from the rest of the view. */
export interface Backstage extends Gallery {
    /** Those whose frames are still to come. */
    readonly awaitingFrames: Set<NodeMirror>;
    /** Every mirror, by its node. */
    readonly mirrors: Map<cocos.Node, NodeMirror>;
    touched(event: cocos.EventTouch, mirror: NodeMirror): void;
}

/** What the runtime adds to an object, back to front. */
const EXTRAS = ['digits', 'tint', 'copies'] as const;
type Extra = (typeof EXTRAS)[number];

export function actorFor(fields: ObjectFields): Actor {
    const kinds: Record<string, ActorKind | undefined> = {
        digits: 'digits',
        input: 'input',
        label: fields.squeeze ? 'squeezed' : 'text',
    };
    const actor = new Actor(fields.objectId, kinds[fields.kind] ?? 'picture', {
        image: fields.image,
        frame: fields.frame,
    });
    actor.group = fields.group;
    actor.textId = fields.textId;
    actor.timerInterval = fields.timer;
    return actor;
}

export class NodeMirror implements Mirror {
    readonly actor: Actor;
    readonly fields: ObjectFields;
    readonly node: cocos.Node;
    /** A copy, or an object drawn by a callback: it takes no touches, and its node is the runtime's. */
    readonly isClone: boolean;
    /** While it stands in another layer's turn: whether its own layer is drawn. */
    private isLayerDrawn = true;
    private readonly backstage: Backstage;
    private readonly placement: Placement;
    private readonly lettering: Lettering | undefined;
    private readonly imagery: Imagery | undefined;
    private readonly extras: Partial<Record<Extra, cocos.Node>> = {};
    private laidOut: Box;
    private agreed: { active?: boolean; clickable?: boolean; opacity?: number; digits?: string } = {};
    private isListening = false;
    private readonly onTouch = (event: cocos.EventTouch): void => this.backstage.touched(event, this);

    constructor(actor: Actor, fields: ObjectFields, backstage: Backstage, original?: NodeMirror) {
        const { node } = fields;
        this.actor = actor;
        this.fields = fields;
        this.node = node;
        this.backstage = backstage;
        this.isClone = original !== undefined;
        // An instantiated node comes with what the runtime had added to its original.
        const leftovers = node.children.filter(isOwn);
        leftovers.forEach(discard);
        const hasPicture = actor.kind === 'picture' || actor.kind === 'digits';
        this.placement = new Placement(actor, node);
        this.lettering = hasPicture ? undefined : new Lettering(actor, node, original?.lettering);
        this.imagery = hasPicture ? new Imagery(actor, node, fields.image, backstage) : undefined;
        this.laidOut = boxOf(node);
        if (original) this.placement.follow(original.placement);
        if (original?.imagery) this.imagery?.follow(original.imagery);
        node.on(cocos.Node.EventType.SIZE_CHANGED, () => this.layOutParts());
        actor.mirror = this;
        backstage.mirrors.set(node, this);
        if (!original) this.pull(Aspect.clickable);
        if (leftovers.length > 0 && actor.kind === 'digits') actor.change(Aspect.text);
    }

    /** Shows another actor on a clone of this node, under `holder`, so that edits made in Creator show there too. */
    clone(actor: Actor, holder: cocos.Node, role: string): NodeMirror | undefined {
        const node = cocos.isAlive(this.node) ? cocos.cloneNode(this.node) : undefined;
        const fields = node && componentOf(node, componentClasses.object);
        if (!node || !fields) return undefined;
        node.name = ownName(role);
        node.active = true;
        for (const unwanted of [cocos.Button, cocos.Widget] as (new () => cocos.Component)[]) {
            const component = node.getComponent(unwanted);
            if (component) component.enabled = false;
        }
        const mirror = new NodeMirror(actor, fields, this.backstage, this);
        node.parent = holder;
        const { image, frame } = actor.look;
        // A frame that was chosen in Creator, or a playing animation, stays until a script chooses another.
        const isSamePicture =
            image === fields.image && frame === fields.frame && !this.backstage.awaitingFrames.has(this);
        const isStale = !isSamePicture || (this.actor.dirty & Aspect.picture) !== 0;
        actor.dirty = 0;
        actor.markDirty((isStale ? Aspect.look : Aspect.look & ~Aspect.picture) | Aspect.copies);
        return mirror;
    }

    get editBox(): cocos.EditBox | undefined {
        return this.lettering?.editBox;
    }

    pull(aspects: number): void {
        const { actor, node, agreed } = this;
        if (!node.isValid) return;
        if (aspects & Aspect.visible && !this.isClone && node.active !== agreed.active) {
            actor.visible = agreed.active = node.active;
        }
        if (aspects === Aspect.visible) return;
        if (aspects & Aspect.place) this.placement.pull();
        if (aspects & Aspect.text) this.pullText();
        if (aspects & Aspect.alpha && cocos.opacityOf(node) !== agreed.opacity) {
            actor.look.alpha = agreed.opacity = cocos.opacityOf(node);
        }
        if (aspects & Aspect.clickable && !this.isClone) {
            const clickable = this.touchTaker()?.enabled ?? false;
            if (clickable !== agreed.clickable) actor.clickable = agreed.clickable = clickable;
            this.listenForTouches(clickable);
        }
    }

    push(aspects: number): void {
        const { actor, node, agreed, fields } = this;
        if (!node.isValid) return;
        if (aspects & Aspect.place) this.placement.push();
        if (aspects & Aspect.text) {
            fields.textId = actor.textId;
            this.lettering?.push();
        }
        if (aspects & Aspect.picture || (aspects & Aspect.text && actor.kind === 'digits')) this.pushPicture();
        if (aspects & Aspect.alpha) {
            const opacity = Math.max(0, Math.min(255, actor.look.alpha)) || 0;
            if (opacity !== cocos.opacityOf(node)) cocos.setOpacity(node, opacity);
            agreed.opacity = cocos.opacityOf(node);
        }
        if (aspects & (Aspect.tint | Aspect.picture)) this.pushTint();
        if (aspects & Aspect.copies) this.pushCopies();
        // The old engine draws a hidden copy all the same.
        if (this.isClone) return;
        if (aspects & Aspect.clickable) this.pushClickable();
        if (aspects & Aspect.visible) setActive(node, (agreed.active = actor.visible && this.isLayerDrawn));
    }

    pushPicture(): void {
        const { imagery, fields } = this;
        if (!imagery || !this.node.isValid) return;
        const { image, frame } = this.actor.sync(Aspect.text);
        fields.image = image;
        fields.frame = frame;
        if (imagery.push(() => this.extra('digits'))) this.backstage.awaitingFrames.delete(this);
        else this.backstage.awaitingFrames.add(this);
        this.agreed.digits = imagery.label?.string;
    }

    followOwnLayer(isDrawn: boolean): void {
        if (isDrawn === this.isLayerDrawn) return;
        this.actor.change(Aspect.visible);
        this.isLayerDrawn = isDrawn;
    }

    isInScene(): boolean {
        return isInScene(this.node);
    }

    isInHiddenHolder(): boolean {
        for (let holder = this.node.parent; holder?.parent && !screens.has(holder); holder = holder.parent) {
            if (!holder.active) return true;
        }
        return false;
    }

    setInputAttribute(name: string, value: string): void {
        this.lettering?.setInputAttribute(name.toLowerCase(), value);
    }

    release(): void {
        this.backstage.awaitingFrames.delete(this);
        this.backstage.mirrors.delete(this.node);
        if (this.isClone) discard(this.node);
    }

    private pullText(): void {
        this.lettering?.pull();
        const digits = this.imagery?.label?.string;
        if (digits !== undefined && digits !== this.agreed.digits) this.actor.look.text = this.agreed.digits = digits;
    }

    private pushTint(): void {
        const { tint, image } = this.actor.look;
        const isTinted = tint !== '' && (image !== 0 || !this.imagery);
        if (!isTinted && !this.extras.tint) return;
        const node = this.extra('tint');
        setActive(node, isTinted);
        if (!isTinted) return;
        const sprite = node.getComponent(cocos.Sprite) ?? addSprite(node);
        const { width, height } = cocos.extentOf(this.node);
        sprite.spriteFrame = cocos.whiteFrame();
        cocos.setColor(sprite, parseColor(tint));
        cocos.extentOf(node).setAnchorPoint(0, 1);
        cocos.extentOf(node).setContentSize(width, height);
    }

    private pushCopies(): void {
        for (const copy of this.actor.copies) {
            const original = copy.copyOf?.original.mirror;
            if (!copy.mirror && original instanceof NodeMirror) {
                original.clone(copy, this.extra('copies'), `copy ${JSON.stringify(copy.copyOf?.tag)}`);
            }
            copy.flush();
        }
    }

    private pushClickable(): void {
        const { clickable } = this.actor;
        // Listening before the Button does keeps mouseup ahead of click.
        this.listenForTouches(clickable);
        const taker = this.touchTaker() ?? (clickable ? this.addButton() : undefined);
        if (taker) taker.enabled = clickable;
        this.agreed.clickable = clickable;
    }

    /** A child at the object's top left corner, made at its first use. */
    private extra(role: Extra): cocos.Node {
        const known = this.extras[role];
        if (known) return known;
        const node = role === 'copies' ? addLegacyHolder(this.node, role) : addOwnChild(this.node, role);
        this.extras[role] = node;
        setPosition(node, this.laidOut.x, this.laidOut.y);
        const later = EXTRAS.slice(EXTRAS.indexOf(role) + 1).map((other) => this.extras[other]);
        const next = later.find((other) => other !== undefined);
        if (next) node.setSiblingIndex(next.getSiblingIndex());
        return node;
    }

    /** The parts keep their distance from the top left corner, as the old engine drew them from there. */
    private layOutParts(): void {
        const before = this.laidOut;
        const now = (this.laidOut = boxOf(this.node));
        const wider = now.w - before.w;
        const taller = now.h - before.h;
        const sprite = this.imagery?.sprite()?.node;
        const bar = sprite === this.node ? undefined : sprite;
        const parts = [bar, this.imagery?.label?.node, this.lettering?.label?.node, this.lettering?.background];
        for (const part of parts.concat(EXTRAS.map((role) => this.extras[role]))) {
            if (!part) continue;
            const { x, y } = part.position;
            setPosition(part, x + now.x - before.x, y + now.y - before.y);
        }
        if (bar) growPart(bar, wider, taller);
        this.lettering?.resize(wider, taller);
        this.pushTint();
        if (this.actor.kind === 'digits') this.pushPicture();
    }

    /** A node with any touch listener takes the touch, so an unclickable one must have none. */
    private listenForTouches(listen: boolean): void {
        if (this.editBox || listen === this.isListening) return;
        this.isListening = listen;
        for (const type of cocos.TOUCH_EVENTS) {
            if (listen) this.node.on(type, this.onTouch);
            else this.node.off(type, this.onTouch);
        }
    }

    private touchTaker(): cocos.Component | null {
        return this.editBox ?? this.node.getComponent(cocos.Button);
    }

    private addButton(): cocos.Button {
        const click = new cocos.Component.EventHandler();
        click.target = this.node;
        click.component = cocos.classNameOf(this.fields);
        click.handler = 'onClick';
        const button = this.node.addComponent(cocos.Button);
        button.clickEvents.push(click);
        return button;
    }
}
