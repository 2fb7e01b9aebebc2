import { useEffect, useEffectEvent } from 'react';

/** Listens for as long as the component is shown, always with the latest `listener`. */
export function useDocumentEvent<Type extends keyof DocumentEventMap>(
  type: Type,
  listener: (event: DocumentEventMap[Type]) => void,
  { capture = false } = {},
): void {
  const onEvent = useEffectEvent(listener);
  useEffect(() => {
    const listening = new AbortController();
    document.addEventListener(type, (event) => onEvent(event), { capture, signal: listening.signal });
    return () => listening.abort();
  }, [type, capture]);
}
