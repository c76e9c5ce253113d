import { _decorator, Component, Input, input, Label } from 'cc';
import { startGame } from './games';

const { ccclass, property } = _decorator;

/** Loads a game's bundle and starts it. The first Label below its node shows how that goes. */
@ccclass('GameabcBoot__GAME__')
export class GameabcBoot extends Component {
    @property bundle = '';
    /** `{}` stands for the percentage. */
    @property loading = '';
    @property failed = '';

    protected start(): void {
        this.load();
    }

    protected onDestroy(): void {
        input.off(Input.EventType.TOUCH_END, this.load);
    }

    private readonly load = (): void => {
        const showProgress = (share: number): void =>
            this.show(this.loading.replace('{}', `${Math.floor(share * 100)}`));
        input.off(Input.EventType.TOUCH_END, this.load);
        showProgress(0);
        startGame(this.bundle, showProgress).catch((error: unknown) => {
            console.error(error);
            this.show(this.failed);
            input.on(Input.EventType.TOUCH_END, this.load);
        });
    };

    private show(text: string): void {
        const label = this.isValid ? this.getComponentInChildren(Label) : null;
        if (label) label.string = text;
    }
}
