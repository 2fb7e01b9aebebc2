import { Component, type ReactNode } from 'react';
import { Failure } from '../components/states.tsx';

const BROKEN_SCREEN = {
  code: 'broken-screen',
  message: 'This screen could not be drawn.',
  remedy: 'Your audits are not affected. Try again, or choose another screen.',
};

/** React offers this only as a class. The error's own text is never shown. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    if (!this.state.failed) return this.props.children;
    return <Failure problem={BROKEN_SCREEN} retry={() => this.setState({ failed: false })} />;
  }
}
