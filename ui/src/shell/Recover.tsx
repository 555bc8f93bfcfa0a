import { CircleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { asFailure } from "../backend";
import { Button, closeDialog, EmptyState } from "../components";

type State = { message: string | null };

/** A fault in drawing one screen must not leave a blank window. */
export class Recover extends Component<{ children: ReactNode }, State> {
  override state: State = { message: null };

  static getDerivedStateFromError(error: unknown): State {
    return { message: asFailure(error).message };
  }

  override render(): ReactNode {
    const { message } = this.state;
    if (message === null) return this.props.children;
    const again = (): void => {
      closeDialog();
      this.setState({ message: null });
    };
    return (
      <EmptyState
        icon={CircleAlert}
        title="This screen could not be shown"
        actions={<Button onPress={again}>Try again</Button>}
      >
        Your work is saved. The cause: <span className="selectable">{message}</span>
      </EmptyState>
    );
  }
}
