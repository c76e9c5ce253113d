// An object's box, scale and rotation, to and from its node, whatever its anchor and its holders.

import * as cocos from '../engine';
import { Actor, Flip, Look, stretchOf } from '../model/actor';
import { apply, invert, Matrix, Point, transformation, withoutNoise } from '../model/geometry';
import { isSame } from '../model/paint';
import { legacyMatrixOf, setAngle, setPosition, setStretch } from './nodes';

/** A node as it was when the model last agreed with it. */
interface Pose {
    x: number;
    y: number;
    width: number;
    height: number;
    anchorX: number;
    anchorY: number;
    scaleX: number;
    scaleY: number;
    angle: number;
    shareX: number;
    shareY: number;
    holder: Matrix;
}

export class Placement {
    private readonly actor: Actor;
    private readonly node: cocos.Node;
    private readonly box: cocos.Extent;
    private agreed: Pose | undefined = undefined;
    /** What an uneven scale made in Creator adds to the model's even one. */
    private extraStretchY = 1;

    constructor(actor: Actor, node: cocos.Node) {
        this.actor = actor;
        this.node = node;
        this.box = cocos.extentOf(node);
    }

    /** For a copy, whose node has the scale of its original's. */
    follow(original: Placement): void {
        this.extraStretchY = original.extraStretchY;
    }

    pull(): void {
        const holder = legacyMatrixOf(this.node.parent);
        const before = this.agreed;
        if (before && this.isAsAgreed(before, holder)) return;
        const now = (this.agreed = this.pose(holder));
        const { look } = this.actor;
        if (now.width !== before?.width) look.w = now.width;
        if (now.height !== before?.height) look.h = now.height;
        if (now.angle !== before?.angle) look.rotation = withoutNoise(-now.angle);
        if (now.scaleX !== before?.scaleX || now.scaleY !== before.scaleY) {
            look.scale = withoutNoise(Math.abs(now.scaleX) * 100);
            look.flip = now.scaleX < 0 ? Flip.horizontal : now.scaleY < 0 ? Flip.vertical : Flip.none;
            this.extraStretchY = look.scale === 0 ? 1 : withoutNoise(now.scaleY / stretchOf(look).y);
        }
        const anchor = apply(now.holder, now.x, now.y);
        const offset = this.anchorOffset(look);
        look.x = withoutNoise(anchor.x - offset.x - now.shareX);
        look.y = withoutNoise(anchor.y - offset.y - now.shareY);
    }

    push(): void {
        const { node, box } = this;
        const { look } = this.actor;
        const holder = legacyMatrixOf(node.parent);
        const share = this.actor.parentShare();
        const offset = this.anchorOffset(look);
        const at = apply(invert(holder), look.x + share.x + offset.x, look.y + share.y + offset.y);
        // A canvas draws nothing at a place that is no number.
        if (isFinite(at.x + at.y + look.scale + look.rotation)) {
            const stretch = stretchOf(look);
            setPosition(node, at.x, at.y);
            setAngle(node, 0 - look.rotation);
            setStretch(node, stretch.x, stretch.y * this.extraStretchY);
            const width = Math.abs(look.w);
            const height = Math.abs(look.h);
            if (box.width !== width || box.height !== height) box.setContentSize(width, height);
        } else {
            setStretch(node, 0, 0);
        }
        this.agreed = this.pose(holder);
    }

    /** Where the node's anchor is drawn, from the top left of the box before its scale and rotation. */
    private anchorOffset(look: Look): Point {
        const x = look.w / 2 + look.pivotX;
        const y = look.h / 2 + look.pivotY;
        const fromPivotX = (this.box.anchorX - 0.5) * Math.abs(look.w) - look.pivotX;
        const fromPivotY = (0.5 - this.box.anchorY) * Math.abs(look.h) - look.pivotY;
        if (fromPivotX === 0 && fromPivotY === 0) return { x, y };
        const stretch = stretchOf(look);
        const turned = transformation(x, y, look.rotation, stretch.x, stretch.y * this.extraStretchY);
        return apply(turned, fromPivotX, fromPivotY);
    }

    private pose(holder: Matrix): Pose {
        const { position, angle } = this.node;
        const { width, height, anchorX, anchorY } = this.box;
        const { x: scaleX, y: scaleY } = cocos.scaleOf(this.node);
        const { x: shareX, y: shareY } = this.actor.parentShare();
        const { x, y } = position;
        return { x, y, width, height, anchorX, anchorY, scaleX, scaleY, angle, shareX, shareY, holder };
    }

    /** Scripts read and write attributes by the thousand in a frame, so this allocates nothing. */
    private isAsAgreed(pose: Pose, holder: Matrix): boolean {
        const { node, box } = this;
        const { position } = node;
        const scale = cocos.scaleOf(node);
        const share = this.actor.parentShare();
        if (position.x !== pose.x || position.y !== pose.y || node.angle !== pose.angle) return false;
        if (scale.x !== pose.scaleX || scale.y !== pose.scaleY) return false;
        if (box.width !== pose.width || box.height !== pose.height) return false;
        if (box.anchorX !== pose.anchorX || box.anchorY !== pose.anchorY) return false;
        return Object.is(share.x, pose.shareX) && Object.is(share.y, pose.shareY) && isSame(holder, pose.holder);
    }
}
