// Creator's declarations import this from Electron, whose package is not installed.
declare module 'electron' {
    export interface MessageBoxReturnValue {
        /** The place of the button that was pressed. */
        response: number;
    }
}
