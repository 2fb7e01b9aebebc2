import { ChevronDown, Search, type LucideIcon } from 'lucide-react';
import { useId, type InputHTMLAttributes, type ReactNode } from 'react';

/** What is typed here may be a secret, so nothing may check, correct or remember it. */
const PRIVATE = {
  spellCheck: false,
  autoComplete: 'off',
  autoCorrect: 'off',
  autoCapitalize: 'off',
} as const;

interface TextFieldProps extends Pick<
  InputHTMLAttributes<HTMLInputElement>,
  'type' | 'placeholder' | 'required' | 'maxLength' | 'min' | 'max' | 'disabled'
> {
  label: string;
  value: string;
  onChange: (value: string) => void;
  hint?: string;
  /** More than one makes it a text area. */
  lines?: number;
}

export function TextField({ label, onChange, hint, lines, ...props }: TextFieldProps): ReactNode {
  const id = useId();
  const shared = { ...PRIVATE, ...props, id, className: 'input', 'aria-describedby': hint && `${id}-hint` };
  return (
    <div className="field">
      <label className="field-label" htmlFor={id}>
        {label}
      </label>
      {lines ? (
        <textarea {...shared} rows={lines} onChange={(event) => onChange(event.target.value)} />
      ) : (
        <input {...shared} onChange={(event) => onChange(event.target.value)} />
      )}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

/** Gives the `value` and `onChange` of the field for each text in an object. */
export function fieldsOf<Values>(
  values: Values,
  onChange: (values: Values) => void,
): (name: TextKey<Values>) => Pick<TextFieldProps, 'value' | 'onChange'> {
  return (name) => ({
    value: String(values[name] ?? ''),
    onChange: (text) => onChange({ ...values, [name]: text }),
  });
}

type TextKey<Values> = { [Name in keyof Values]-?: string extends Values[Name] ? Name : never }[keyof Values];

export function PasswordField(props: TextFieldProps): ReactNode {
  return <TextField type="password" maxLength={2000} {...props} />;
}

/** Goes to the screen's search field, if it has one. */
export function focusSearch(): void {
  document.querySelector<HTMLElement>('main input[type="search"]')?.focus();
}

export function SearchField({
  label,
  value,
  onChange,
}: Pick<TextFieldProps, 'label' | 'value' | 'onChange'>): ReactNode {
  return (
    <span className="adorned search">
      <Search />
      <input
        {...PRIVATE}
        type="search"
        className="input"
        aria-label={label}
        placeholder={label}
        maxLength={200}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </span>
  );
}

interface SelectProps<Value extends string> {
  label: string;
  value: Value;
  options: (readonly [value: Value, text: string])[];
  onChange: (value: Value) => void;
  /** For a toolbar or a table, where the options explain themselves: the label is not drawn. */
  compact?: boolean;
}

export function Select<Value extends string>({
  label,
  value,
  options,
  onChange,
  compact,
}: SelectProps<Value>): ReactNode {
  const id = useId();
  const control = (
    <span className={`adorned select${compact ? ' compact' : ''}`}>
      <select
        id={id}
        className="input"
        aria-label={compact ? label : undefined}
        value={value}
        onChange={(event) => onChange(options[event.target.selectedIndex]?.[0] ?? value)}
      >
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
      <ChevronDown />
    </span>
  );
  if (compact) return control;
  return (
    <div className="field">
      <label className="field-label" htmlFor={id}>
        {label}
      </label>
      {control}
    </div>
  );
}

interface FilterProps<Value extends string> extends Pick<
  SelectProps<Value>,
  'label' | 'options' | 'compact'
> {
  /** The words for choosing none of the options. */
  none: string;
  value: Value | undefined;
  onChange: (value: Value | undefined) => void;
}

/** A select that may be left without a choice. */
export function OptionalSelect<Value extends string>({
  none,
  value,
  options,
  onChange,
  ...props
}: FilterProps<Value>): ReactNode {
  return (
    <Select<Value | ''>
      {...props}
      value={value ?? ''}
      options={[['', none], ...options]}
      onChange={(chosen) => onChange(chosen === '' ? undefined : chosen)}
    />
  );
}

interface ToggleProps {
  label: string;
  hint?: string;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
  /** A tick box, for one of a set; otherwise a switch. */
  box?: boolean;
}

export function Toggle({ label, hint, onChange, box, ...props }: ToggleProps): ReactNode {
  const id = useId();
  return (
    <div className="toggle">
      <input
        {...props}
        id={id}
        type="checkbox"
        role={box ? undefined : 'switch'}
        aria-describedby={hint && `${id}-hint`}
        onChange={(event) => onChange(event.target.checked)}
      />
      <label htmlFor={id}>{label}</label>
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

interface SegmentsProps<Value extends string> extends Pick<
  SelectProps<Value>,
  'label' | 'value' | 'onChange'
> {
  options: (readonly [value: Value, text: string, icon?: LucideIcon])[];
}

/** One of a few choices, all in view. */
export function Segments<Value extends string>({
  label,
  value,
  options,
  onChange,
}: SegmentsProps<Value>): ReactNode {
  const name = useId();
  return (
    <div className="segments" role="radiogroup" aria-label={label}>
      {options.map(([option, text, Icon]) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {Icon && <Icon />}
          {text}
        </label>
      ))}
    </div>
  );
}

export function Form({
  onSubmit,
  className = 'stack',
  children,
}: {
  onSubmit: () => unknown;
  className?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <form
      className={className}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}
