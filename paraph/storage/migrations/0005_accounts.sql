-- Users, and how they prove who they are. Only hashes of their secrets are kept.

create table paraph.users (
    tenant     text not null,
    key        text not null,        -- the name, folded, so that "Ann" and "ann" are one person
    name       text not null,
    roles      text[] not null,
    disabled   boolean not null default false,
    created_at timestamptz not null default paraph.now(),
    primary key (tenant, key)
);

create table paraph.passwords (
    tenant   text not null,
    user_key text not null,
    hash     text not null,          -- argon2id
    primary key (tenant, user_key),
    foreign key (tenant, user_key) references paraph.users
);

-- API tokens, browsers' sessions and one-time sign-in links.
create table paraph.credentials (
    tenant        text not null,
    id            text not null,     -- not secret
    kind          text not null check (kind in ('token', 'session', 'link')),
    digest        bytea not null,    -- sha256 of the secret, which is 256 random bits
    user_key      text not null,
    label         text not null,
    identified_by text not null,     -- for the record of what is done with it
    created_at    timestamptz not null default paraph.now(),
    expires_at    timestamptz,
    last_used_at  timestamptz,
    primary key (tenant, id),
    unique (tenant, digest),
    foreign key (tenant, user_key) references paraph.users
);

create index credentials_of_user on paraph.credentials (tenant, user_key);

create table paraph.sign_in_attempts (
    tenant   text not null,
    key      bytea not null,         -- a digest, as people type passwords into the name's box
    attempts integer not null,
    until    timestamptz not null,
    primary key (tenant, key)
);

create index sign_in_attempts_by_age on paraph.sign_in_attempts (tenant, until);

select paraph.isolate('users', 'passwords', 'credentials', 'sign_in_attempts');
